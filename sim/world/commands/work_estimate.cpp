#include "sim/world/commands/work_estimate.hpp"

#include "sim/base/overloaded.hpp"
#include "sim/model/blight.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/spells/nearby.hpp"

namespace aurasim {
namespace {

template <class Order>
std::uint64_t work_of_spell(WorldState& state, Slot caster, const AbilityCopy* ability, const Order& order) {
    if (ability == nullptr || !ability->works_with<part::Cast>()) return 0;
    const Activation cast{caster, *ability, order.target, order.at};
    const Aim aim = aim_of(cast.row(), cast.rank());
    if (aim == Aim::nothing)
        return count_units_near(state, area_of(state, cast)) * limits::work_of_a_spell_target;
    if (!cast.row().has_part_that(part::flag::searches)) return 0;
    if (aim == Aim::unit ? !target_of(state, cast) : !cast.at.in_world()) return 0;
    const Action action = action_of(state, cast);
    return count_units_near(state, action.circle(action.at, cast.rank().area, {})) *
           limits::work_of_a_spell_target;
}

std::uint64_t work_of(WorldState& state, const Command& command) {
    const auto living = [&](UnitId unit) {
        const std::optional<Slot> slot = state.units.find(unit);
        return slot && state.units.body(*slot).present ? slot : std::nullopt;
    };
    return std::visit(
        Overloaded{
            [&](const command::Cast& cast) -> std::uint64_t {
                const std::optional<Slot> slot = living(cast.unit);
                return slot ? work_of_spell(state, *slot,
                                            find_named_ability(state.stats(*slot), cast.ability), cast)
                            : 0;
            },
            [&](const command::UseItem& use) -> std::uint64_t {
                const std::optional<Slot> slot = living(use.unit);
                const Item* item = state.rules->item(use.item);
                return slot && item != nullptr
                           ? work_of_spell(state, *slot, find_item_spell(state.stats(*slot), *item), use)
                           : 0;
            },
            [&](const command::Research& /*research*/) -> std::uint64_t {
                return state.units.size() * (work::scanned_unit + work::upgraded_unit);
            },
            [&](const command::Handicap& /*handicap*/) -> std::uint64_t {
                return state.units.size() * (work::scanned_unit + work::upgraded_unit);
            },
            [](const command::Blight& paint) -> std::uint64_t {
                const Distance radius = floor_sqrt(std::max<std::int64_t>(radius_squared(paint.radius), 0));
                return static_cast<std::uint64_t>(2 * radius / blight::spacing) * work::blight_row;
            },
            [](const auto& /*any_other*/) -> std::uint64_t { return 0; },
        },
        command);
}

}  // namespace

bool can_be_costly(const Command& command) {
    return std::holds_alternative<command::Cast>(command) ||
           std::holds_alternative<command::UseItem>(command) ||
           std::holds_alternative<command::Research>(command) ||
           std::holds_alternative<command::Handicap>(command) ||
           std::holds_alternative<command::Blight>(command);
}

WorkEstimate estimate_work(WorldState& state, const Command& command) {
    // World::work() counts what ticks and commands did, and must not depend on who asked for estimates.
    const std::uint64_t before = state.work;
    const std::uint64_t to_come = work_of(state, command);
    return {std::exchange(state.work, before) - before, to_come};
}

}  // namespace aurasim

#include "sim/world/spells/selectors.hpp"

#include "sim/base/overloaded.hpp"
#include "sim/model/pulses.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

using Units = std::vector<NearbyUnit>;

Units just(const WorldState& state, UnitId id) {
    const std::optional<Slot> slot = state.units.find(id);
    return slot ? Units{state.locate(*slot)} : Units();
}

Units in_circle(WorldState& state, const Action& action, const part::Circle& circle) {
    const SpellArea area = area_searched(action, circle).value();
    if (area.radius <= zero) return {};
    Units found;
    std::ranges::copy_if(units_in(state, area), std::back_inserter(found), [&](const NearbyUnit& unit) {
        if (circle.others_only && unit.id == action.target) return false;
        return !circle.unmarked_only || find_timed_buff(state, unit.slot, action.row().code, {}) == nullptr;
    });
    return found;
}

bool can_be_hurt_by(const WorldState& state, const Action& action, Slot slot) {
    return !state.invulnerable(state.units.body(slot)) && !action.is_stopped_by(state, slot);
}

/// Of the units in the area, the one with the least key. A unit with no key is passed over.
template <class KeyOf>
std::optional<NearbyUnit> first_by(WorldState& state, const SpellArea& area, KeyOf key_of) {
    std::optional<NearbyUnit> best;
    std::int64_t best_key = 0;
    for (const NearbyUnit& unit : units_in(state, area)) {
        const std::optional<std::int64_t> key = key_of(unit);
        if (key && (!best || *key < best_key)) std::tie(best, best_key) = std::pair(unit, *key);
    }
    return best;
}

Units nearest_victim(WorldState& state, const Action& action) {
    const auto nearest =
        first_by(state, area_searched(action, part::Nearest{}).value(), [&](const NearbyUnit& unit) {
            const bool fits =
                can_be_hurt_by(state, action, unit.slot) &&
                state.activity(state.units.body(unit.slot)).visible &&
                find_timed_buff(state, unit.slot, action.row().code, action.rank().buff) == nullptr;
            return fits ? std::optional(distance_squared(action.from, unit.at)) : std::nullopt;
        });
    return nearest ? Units{*nearest} : Units();
}

Units corpses_near(WorldState& state, const Action& action, const part::Corpses& corpses) {
    const SpellArea area = action.circle(action.from, corpses.radius.of(action.rank()), corpses.side);
    Units found;
    if (area.area_squared < 0) return found;
    for (const Slot slot :
         candidates_near(state, action.from, floor_sqrt(area.area_squared) + state.rules->widest_edge())) {
        const Body& body = state.units.body(slot);
        if (body.alive || body.hidden || extras_of(state, slot).corpse_until <= state.now) continue;
        UnitFacts corpse = state.facts(body);
        corpse.nature ^=
            static_cast<Nature>((action.rank().mask & trait::dead) != 0 ? trait::alive | trait::dead : 0);
        if (area.contains(corpse.at, corpse.edge) && area.admits(corpse, state.alliances) &&
            is_of_sort(corpses.sort, *state.stats(body).type, {}))
            found.push_back(state.locate(slot));
    }
    std::ranges::sort(found, {}, [&](const NearbyUnit& unit) {
        const bool is_own = state.units.body(unit.slot).owner == action.owner;
        const auto rank = corpses.best_first ? std::pair(!is_own, -state.stats(unit.slot).type->level)
                                             : std::pair(false, zero);
        return std::tuple(rank, distance_squared(action.from, unit.at), unit.id);
    });
    found.erase(std::unique(found.begin(), found.end(),
                            [](const NearbyUnit& a, const NearbyUnit& b) { return a.id == b.id; }),
                found.end());
    found.resize(static_cast<std::size_t>(
        std::clamp<std::int64_t>(corpses.count.of(action.rank()).floor(), 0, std::ssize(found))));
    return found;
}

}  // namespace

std::vector<NearbyUnit> select_units(WorldState& state, const Action& action,
                                     const part::Selector& selector) {
    return std::visit(Overloaded{
                          [&](const part::Target& /*target*/) { return just(state, action.target); },
                          [&](const part::Tree& /*tree*/) { return just(state, action.target); },
                          [&](const part::Circle& circle) { return in_circle(state, action, circle); },
                          [&](const part::Nearest& /*nearest*/) { return nearest_victim(state, action); },
                          [&](const part::Corpses& corpses) { return corpses_near(state, action, corpses); },
                          [&](const auto& /*self_or_spot*/) { return just(state, action.caster); },
                      },
                      selector);
}

std::optional<SpellArea> area_searched(const Action& action, const part::Selector& selector) {
    if (const auto* circle = std::get_if<part::Circle>(&selector))
        return action.circle(centre_of(action, selector), circle->radius.of(action.rank()), circle->side);
    if ((part::flags_of(selector) & part::flag::searches) == 0 ||
        std::holds_alternative<part::Corpses>(selector) ||
        (std::holds_alternative<part::Around>(selector) && action.rank().area <= zero))
        return std::nullopt;
    const bool is_nearest = std::holds_alternative<part::Nearest>(selector);
    return action.circle(action.from, action.rank().area,
                         is_nearest ? part::Side::foes : part::Side::by_mask);
}

bool may_select(const WorldState& state, const Action& action, const part::Selector& selector,
                const part::Outcomes& outcomes, Slot slot) {
    const UnitFacts unit = state.facts(state.units.body(slot));
    const auto takes = [&](const part::Selector& each) {
        const std::optional<SpellArea> area = area_searched(action, each);
        if (!area)
            return !std::holds_alternative<part::Corpses>(each) &&
                   unit.id == (part::aim_of(each) == Aim::unit ? action.target : action.caster);
        if (const auto* circle = std::get_if<part::Circle>(&each);
            circle != nullptr && (area->radius <= zero || (circle->others_only && unit.id == action.target)))
            return false;
        if (std::holds_alternative<part::Victims>(each) &&
            (unit.id == action.caster || !can_be_victim(unit.nature)))
            return false;
        return area->covers(unit, state.alliances);
    };
    return takes(selector) || part::find_outcome<part::Also>(outcomes, [&](const part::Also& also) {
                                  return takes(also.selector);
                              }) != nullptr;
}

bool finds_a_corpse(WorldState& state, const Action& action) {
    return !corpses_near(state, action, *action.row().find<part::Corpses>()).empty();
}

std::optional<NearbyUnit> next_in_chain(WorldState& state, const Action& action, part::Side side,
                                        std::span<const UnitId> met) {
    return first_by(state, action.circle(action.at, action.rank().area, side),
                    [&](const NearbyUnit& unit) -> std::optional<std::int64_t> {
                        if (std::ranges::binary_search(met, unit.id)) return std::nullopt;
                        if (side == part::Side::foes)
                            return can_be_hurt_by(state, action, unit.slot)
                                       ? std::optional(distance_squared(action.at, unit.at))
                                       : std::nullopt;
                        const Amount lack = for_comparing(health_of(state, unit.slot).lacking_life());
                        return is_in_need(lack) ? std::optional(-lack.raw()) : std::nullopt;
                    });
}

}  // namespace aurasim

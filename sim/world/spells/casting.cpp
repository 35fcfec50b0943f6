#include "sim/world/spells/casting.hpp"

#include <algorithm>

#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/outcomes.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

Obstacle obstacle_of_caster(const WorldState& state, const Activation& cast) {
    if (state.units.body(cast.caster).hidden) return Obstacle::caster_hidden;
    if (!can_afford(mana_of(state, cast.caster), mana_needed(*cast.row().find<part::Cast>(), cast.rank()))) {
        return Obstacle::too_little_mana;
    }
    const bool is_ready = cooldown_of(extras_of(state, cast.caster), cast.ability.id()) == nullptr;
    return is_ready ? Obstacle::none : Obstacle::cooling_down;
}

Obstacle obstacle_of_target(const WorldState& state, const Activation& cast) {
    const std::optional<Slot> slot = target_of(state, cast);
    if (!slot) return Obstacle::unknown_target;
    if (*slot == cast.caster && !can_select_its_caster(cast.row())) return Obstacle::target_is_the_caster;
    const UnitFacts target = state.facts(state.units.body(*slot));
    const SpellArea area = area_of(state, cast);
    if (!target.activity.present) return Obstacle::target_not_present;
    if (!area.contains(target.at)) return Obstacle::target_out_of_range;
    return area.admits(target, state.alliances) ? Obstacle::none : Obstacle::target_refused;
}

Obstacle obstacle_of_point(const WorldState& state, const Activation& cast) {
    if (!cast.at.in_world()) return Obstacle::point_outside_the_world;
    if (!area_of(state, cast).contains(cast.at)) return Obstacle::point_out_of_range;
    if (!cast.row().has<part::Summon>()) return Obstacle::none;
    if (state.rules->unit(cast.rank().unit) == nullptr) return Obstacle::nothing_to_summon;
    return has_next_id(state) && state.units.size() < limits::units ? Obstacle::none
                                                                    : Obstacle::no_room_to_summon;
}

void pay_and_start_cooldown(WorldState& state, const Activation& cast, std::size_t targets) {
    take_mana(state, cast.caster, mana_paid(*cast.row().find<part::Cast>(), cast.rank(), targets));
    const Tick ticks = seconds_to_ticks(cast.rank().cooldown);
    if (ticks == 0) return;
    std::vector<Cooldown>& cooldowns = edit_extras(state, cast.caster).cooldowns;
    cooldowns.insert(std::ranges::lower_bound(cooldowns, cast.ability.id(), {}, &Cooldown::ability),
                     {cast.ability.id(), last_tick_of(state.now, ticks)});
    extras_changed(state, cast.caster);
}

}  // namespace

Obstacle find_obstacle(const WorldState& state, const Activation& cast) {
    if (const Obstacle obstacle = obstacle_of_caster(state, cast); obstacle != Obstacle::none)
        return obstacle;
    const Aim aim = aim_of(cast.row(), cast.rank());
    if (aim == Aim::unit) return obstacle_of_target(state, cast);
    return aim == Aim::point ? obstacle_of_point(state, cast) : Obstacle::none;
}

UnitId cast_spell(WorldState& state, const Activation& cast) {
    TargetFinder finder(state);
    const std::span<const Target> targets = finder.select(cast);
    pay_and_start_cooldown(state, cast, targets.size());
    return apply_outcomes(state, cast, targets);
}

void autocast(WorldState& state, TargetFinder& finder, Slot caster, const AbilityCopy& ability) {
    const Activation cast{caster, ability};
    if (obstacle_of_caster(state, cast) != Obstacle::none) return;
    if (!may_autocast(*cast.row().find<part::Cast>(), cast.rank(), mana_of(state, caster))) return;
    const std::span<const Target> targets = finder.select_for_autocast(cast);
    if (targets.empty()) return;
    pay_and_start_cooldown(state, cast, targets.size());
    apply_outcomes(state, cast, targets);
}

}  // namespace aurasim

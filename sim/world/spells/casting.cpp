#include "sim/world/spells/casting.hpp"

#include <algorithm>

#include "sim/world/buffs/timed_buffs.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

Obstacle obstacle_of_caster(const WorldState& state, const Casting& cast) {
    if (state.units.body(cast.caster).hidden) return Obstacle::caster_hidden;
    if (!can_afford(mana_of(state, cast.caster), mana_needed(cast.spell(), cast.rank()))) {
        return Obstacle::too_little_mana;
    }
    const bool is_ready = cooldown_of(extras_of(state, cast.caster), cast.ability.id()) == nullptr;
    return is_ready ? Obstacle::none : Obstacle::cooling_down;
}

Obstacle obstacle_of_target(const WorldState& state, const Casting& cast) {
    const std::optional<Slot> slot = target_of(state, cast);
    if (!slot) return Obstacle::unknown_target;
    if (*slot == cast.caster && !can_target_its_caster(cast.spell())) return Obstacle::target_is_the_caster;
    const UnitFacts target = state.facts(state.units.body(*slot));
    const SpellArea area = area_of(state, cast);
    if (!target.activity.present) return Obstacle::target_not_present;
    if (!area.contains(target.at)) return Obstacle::target_out_of_range;
    return area.admits(target, state.alliances) ? Obstacle::none : Obstacle::target_refused;
}

Obstacle obstacle_of_point(const WorldState& state, const Casting& cast) {
    if (!cast.at.in_world()) return Obstacle::point_outside_the_world;
    if (!area_of(state, cast).contains(cast.at)) return Obstacle::point_out_of_range;
    if (state.rules->unit(cast.rank().unit) == nullptr) return Obstacle::nothing_to_summon;
    return has_next_id(state) && state.units.size() < limits::units ? Obstacle::none
                                                                    : Obstacle::no_room_to_summon;
}

void pay_and_start_cooldown(WorldState& state, const Casting& cast, std::size_t served = 1) {
    take_mana(state, cast.caster, mana_paid(cast.spell(), cast.rank(), served));
    const Tick ticks = seconds_to_ticks(cast.rank().cooldown);
    if (ticks == 0) return;
    std::vector<Cooldown>& cooldowns = edit_extras(state, cast.caster).cooldowns;
    cooldowns.insert(std::ranges::lower_bound(cooldowns, cast.ability.id(), {}, &Cooldown::ability),
                     {cast.ability.id(), last_tick_of(state.now, ticks)});
    extras_changed(state, cast.caster);
}

void restore_at_once(WorldState& state, Slot slot, LifeAndMana amounts) {
    take_life(state, slot, -amounts.life);
    take_mana(state, slot, -amounts.mana);
}

void give_its_buff(WorldState& state, const Casting& cast, Slot slot) {
    if (const auto buff = timed_buff_of(cast.ability, state.stats(slot).type->is_hero(), state.now)) {
        give_timed_buff(state, slot, *buff);
    }
}

/// What the spell does to one unit.
void act_on(WorldState& state, const Casting& cast, Slot slot) {
    const Spell& spell = cast.spell();
    switch (spell.action) {
        case Action::buff:
        case Action::over_time: return give_its_buff(state, cast, slot);
        case Action::restore: return restore_at_once(state, slot, instant_amounts(spell, cast.rank()));
        case Action::statue:
            restore_at_once(state, slot, instant_amounts(spell, cast.rank()));
            return give_its_buff(state, cast, slot);
        case Action::well: {
            const WellDraught draught =
                draw_from_well(spell, cast.rank(), mana_of(state, cast.caster), health_of(state, slot));
            take_mana(state, cast.caster, draught.spent);
            return restore_at_once(state, slot, draught.given);
        }
        case Action::summon: return;  // It acts on a point.
    }
}

void serve(WorldState& state, const Casting& cast, std::span<const Target> patients) {
    pay_and_start_cooldown(state, cast, patients.size());
    for (const Target& patient : patients) act_on(state, cast, patient.unit.slot);
}

void act_around(WorldState& state, const Casting& cast) {
    if (cast.rank().area <= zero) return act_on(state, cast, cast.caster);
    for (const NearbyUnit& unit : units_in(state, area_of(state, cast))) act_on(state, cast, unit.slot);
}

UnitId summon(WorldState& state, const Casting& cast) {
    command::Spawn ward{
        .type = cast.rank().unit, .owner = state.units.body(cast.caster).owner, .at = cast.at};
    if (cast.rank().duration > zero) ward.lifetime = cast.rank().duration;
    const UnitId id = spawn_unit(state, ward);
    if (state.rules->definitions().corrections.summon_decay > zero)
        edit_extras(state, state.units.find(id).value()).decays = true;
    return id;
}

}  // namespace

Obstacle find_obstacle(const WorldState& state, const Casting& cast) {
    if (const Obstacle obstacle = obstacle_of_caster(state, cast); obstacle != Obstacle::none)
        return obstacle;
    const Aim aim = aim_of(cast.spell(), cast.rank());
    if (aim == Aim::target || aim == Aim::other_in_area) return obstacle_of_target(state, cast);
    return aim == Aim::point ? obstacle_of_point(state, cast) : Obstacle::none;
}

std::optional<Slot> target_of(const WorldState& state, const Casting& cast) {
    return cast.target == 0 ? cast.caster : state.units.find(cast.target);
}

SpellArea area_of(const WorldState& state, const Casting& cast) {
    return {state.facts(state.units.body(cast.caster)), reach_of(cast.spell(), cast.rank()),
            cast.rank().mask};
}

UnitId cast_spell(WorldState& state, const Casting& cast) {
    const Aim aim = aim_of(cast.spell(), cast.rank());
    if (aim == Aim::neediest) {
        TargetFinder finder(state);
        serve(state, cast,
              finder.neediest(cast.caster, cast.ability, area_of(state, cast), servings(cast.rank())));
        return 0;
    }
    pay_and_start_cooldown(state, cast);
    if (aim == Aim::point) return summon(state, cast);
    aim == Aim::around ? act_around(state, cast) : act_on(state, cast, target_of(state, cast).value());
    return 0;
}

void autocast(WorldState& state, TargetFinder& finder, Slot caster, const AbilityCopy& ability) {
    const Casting cast{caster, ability};
    if (obstacle_of_caster(state, cast) != Obstacle::none) return;
    if (!may_autocast(cast.spell(), cast.rank(), mana_of(state, caster))) return;
    const std::size_t count = cast.spell().aim == Aim::neediest ? servings(cast.rank()) : 1;
    const std::span<const Target> patients = finder.neediest(caster, ability, area_of(state, cast), count);
    if (!patients.empty()) serve(state, cast, patients);
}

}  // namespace aurasim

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
    const UnitExtras& extras = extras_of(state, cast.caster);
    if (cooldown_of(extras.cooldowns, cast.ability.id()) != nullptr) return Obstacle::cooling_down;
    const bool group_waits =
        cast.item != nullptr && cooldown_of(extras.item_cooldowns, cast.item->cooldown_group) != nullptr;
    return group_waits ? Obstacle::item_cooling_down : Obstacle::none;
}

Obstacle obstacle_of_need(const WorldState& state, const Activation& cast, Slot served) {
    if (!cast.row().find<part::Cast>()->only_in_need || !state.rules->corrections().heals_need_a_need)
        return Obstacle::none;
    const Amount need = what_it_gives(cast.row(), cast.rank()).need_of(health_of(state, served));
    return is_in_need(need) ? Obstacle::none : Obstacle::not_in_need;
}

Obstacle obstacle_of_target(const WorldState& state, const Activation& cast) {
    const std::optional<Slot> slot = target_of(state, cast);
    if (!slot) return Obstacle::unknown_target;
    if (*slot == cast.caster && !can_select_its_caster(cast.row())) return Obstacle::target_is_the_caster;
    const UnitFacts target = state.facts(state.units.body(*slot));
    const SpellArea area = area_of(state, cast);
    if (!target.activity.present) return Obstacle::target_not_present;
    if (!area.contains(target.at, target.edge)) return Obstacle::target_out_of_range;
    return area.admits(target, state.alliances) ? obstacle_of_need(state, cast, *slot)
                                                : Obstacle::target_refused;
}

Obstacle obstacle_of_point(const WorldState& state, const Activation& cast) {
    if (!cast.at.in_world()) return Obstacle::point_outside_the_world;
    if (!area_of(state, cast).contains(cast.at, 0)) return Obstacle::point_out_of_range;
    if (!cast.row().has<part::Summon>()) return Obstacle::none;
    if (state.rules->unit(cast.rank().unit) == nullptr) return Obstacle::nothing_to_summon;
    return has_next_id(state) && state.units.size() < limits::units ? Obstacle::none
                                                                    : Obstacle::no_room_to_summon;
}

Obstacle obstacle_of_aim(const WorldState& state, const Activation& cast) {
    const Aim aim = aim_of(cast.row(), cast.rank());
    if (aim != Aim::nothing)
        return aim == Aim::unit ? obstacle_of_target(state, cast) : obstacle_of_point(state, cast);
    if (!selects_only_its_caster(cast.row(), cast.rank())) return Obstacle::none;
    if ((cast.row().only_on & ~Traits{state.stats(cast.caster).nature}) != 0) return Obstacle::caster_refused;
    return obstacle_of_need(state, cast, cast.caster);
}

void pay_and_start_cooldown(WorldState& state, const Activation& cast, std::size_t targets) {
    take_mana(state, cast.caster,
              mana_paid(*cast.row().find<part::Cast>(), cast.rank(), targets, state.rules->corrections()));
    const Tick ticks = seconds_to_ticks(cast.rank().cooldown);
    if (ticks == 0 || (cast.item != nullptr && cast.item->ignores_cooldown)) return;
    const auto start = [&](std::vector<Cooldown>& cooldowns, Rawcode id) {
        cooldowns.insert(std::ranges::lower_bound(cooldowns, id, {}, &Cooldown::ability),
                         {id, last_tick_of(state.now, ticks)});
    };
    UnitExtras& extras = edit_extras(state, cast.caster);
    start(extras.cooldowns, cast.ability.id());
    if (cast.item != nullptr && cast.item->cooldown_group)
        start(extras.item_cooldowns, cast.item->cooldown_group);
    extras_changed(state, cast.caster);
}

}  // namespace

Obstacle find_obstacle(const WorldState& state, const Activation& cast) {
    const Obstacle obstacle = obstacle_of_caster(state, cast);
    return obstacle != Obstacle::none ? obstacle : obstacle_of_aim(state, cast);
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

void pick_up(WorldState& state, Slot slot, const Item& powerup) {
    const Body& body = state.units.body(slot);
    for (const AbilityCopy& copy :
         abilities_of_item(*state.rules, state.stats(body).loadout, state.research[body.owner], powerup)) {
        if (copy.book || !copy.works_with<part::Cast>()) continue;
        const Activation use{slot, copy, 0, state.position(body)};
        if (obstacle_of_aim(state, use) == Obstacle::none)
            apply_outcomes(state, use, TargetFinder(state).select(use));
        return;
    }
}

}  // namespace aurasim

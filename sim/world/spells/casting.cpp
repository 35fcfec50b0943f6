#include "sim/world/spells/casting.hpp"

#include <algorithm>

#include "sim/world/lifecycle/forms.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/outcomes.hpp"
#include "sim/world/spells/selectors.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

bool leaves_a_form(const WorldState& state, const Activation& cast) {
    return cast.rank().base_form && is_in_form(*cast.ability.ability, state.stats(cast.caster).loadout.type);
}

Obstacle obstacle_of_caster(const WorldState& state, const Activation& cast) {
    if (state.units.body(cast.caster).hidden) return Obstacle::caster_hidden;
    if (state.stats(cast.caster).is(status::stunned)) return Obstacle::caster_stunned;
    if (!leaves_a_form(state, cast) &&
        !can_afford(mana_of(state, cast.caster), mana_needed(*cast.row().find<part::Cast>(), cast.rank()))) {
        return Obstacle::too_little_mana;
    }
    const UnitExtras& extras = extras_of(state, cast.caster);
    if (cooldown_of(extras.cooldowns, cast.ability.id()) != nullptr) return Obstacle::cooling_down;
    const bool group_waits =
        cast.item != nullptr && cooldown_of(extras.item_cooldowns, cast.item->cooldown_group) != nullptr;
    return group_waits ? Obstacle::item_cooling_down : Obstacle::none;
}

Obstacle obstacle_of_need(const WorldState& state, const Activation& cast, Slot served) {
    const Action action = action_of(state, cast);
    const bool asks_for_need =
        cast.row().find<part::Cast>()->only_in_need && state.rules->corrections().heals_need_a_need;
    const bool is_immune = action.is_stopped_by(state, served);
    const bool is_heal = cast.row().has_part_that(part::flag::heals);
    if ((!asks_for_need && (!is_immune || is_heal)) ||
        would_act_on(state, action, cast.row().outcomes, served))
        return Obstacle::none;
    return is_immune && (!is_heal || state.alliances.is_foe(action.owner, state.units.body(served).owner))
               ? Obstacle::target_immune
               : Obstacle::not_in_need;
}

Obstacle obstacle_of_tree(const WorldState& state, const Activation& cast, Slot tree) {
    if (!UnitStore::is_scenery(tree) || !state.rules->is_tree(state.stats(tree).loadout.type))
        return Obstacle::target_is_no_tree;
    return area_of(state, cast).contains(state.units.body(tree).at, state.stats(cast.caster).collision)
               ? Obstacle::none
               : Obstacle::target_out_of_range;
}

Obstacle obstacle_of_form(const WorldState& state, const Activation& cast) {
    if ((statuses_of(extras_of(state, cast.caster).timed) & status::transformed) != 0)
        return Obstacle::form_is_timed;
    return type_after_cast(state, cast.caster, cast.ability) == nullptr ? Obstacle::no_such_form
                                                                        : Obstacle::none;
}

Obstacle obstacle_of_target(const WorldState& state, const Activation& cast) {
    const std::optional<Slot> slot = target_of(state, cast);
    if (!slot) return Obstacle::unknown_target;
    if (cast.row().has<part::Tree>()) return obstacle_of_tree(state, cast, *slot);
    if (*slot == cast.caster && !can_select_its_caster(cast.row())) return Obstacle::target_is_the_caster;
    const UnitFacts target = state.facts(state.units.body(*slot));
    const SpellArea area = area_of(state, cast);
    if (!target.activity.present) return Obstacle::target_not_present;
    if (!area.contains(target.at, target.edge)) return Obstacle::target_out_of_range;
    if (!is_on_side(area.side, area.caster.owner, target.owner, state.alliances))
        return Obstacle::target_on_wrong_side;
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

Obstacle obstacle_of_aim(WorldState& state, const Activation& cast) {
    const Aim aim = aim_of(cast.row(), cast.rank());
    if (aim != Aim::nothing)
        return aim == Aim::unit ? obstacle_of_target(state, cast) : obstacle_of_point(state, cast);
    if (cast.row().has<part::Corpses>())
        return finds_a_corpse(state, action_of(state, cast)) ? obstacle_of_need(state, cast, cast.caster)
                                                             : Obstacle::no_corpse;
    if (cast.row().has<part::ChangeForm>()) return obstacle_of_form(state, cast);
    if (!selects_only_its_caster(cast.row(), cast.rank())) return Obstacle::none;
    if ((cast.row().only_on & ~Traits{state.stats(cast.caster).nature}) != 0) return Obstacle::caster_refused;
    return obstacle_of_need(state, cast, cast.caster);
}

void pay_and_start_cooldown(WorldState& state, const Activation& cast, std::size_t targets) {
    if (!leaves_a_form(state, cast))
        take_mana(
            state, cast.caster,
            mana_paid(*cast.row().find<part::Cast>(), cast.rank(), targets, state.rules->corrections()));
    const Tick ticks = seconds_to_ticks(cast.rank().cooldown);
    if (ticks == 0 || (cast.item != nullptr && cast.item->ignores_cooldown)) return;
    UnitExtras& extras = edit_extras(state, cast.caster);
    start_cooldown(extras.cooldowns, cast.ability.id(), last_tick_of(state.now, ticks));
    if (cast.item != nullptr && cast.item->cooldown_group)
        start_cooldown(extras.item_cooldowns, cast.item->cooldown_group, last_tick_of(state.now, ticks));
    extras_changed(state, cast.caster);
}

void start_channel(WorldState& state, Slot caster, const Action& action) {
    end_order(state, caster);
    unit_changed(state, caster);
    edit_extras(state, caster).channel = {action.cast, action.ability.id()};
    extras_changed(state, caster);
}

/// Lets a spell act on the units that it has selected, and returns the unit that it summoned.
UnitId let_act(WorldState& state, const Activation& cast, std::span<const NearbyUnit> targets) {
    Action action = action_of(state, cast);
    const bool is_channel = cast.row().find<part::Cast>()->channel;
    if (is_channel || cast.row().has<part::Repeat>()) action.cast = ++state.fighting.last_cast;
    if (is_channel) start_channel(state, cast.caster, action);
    const UnitId aimed_at =
        cast.row().find<part::Cast>()->autocasts && targets.size() == 1 ? targets.front().id : action.target;
    state.tell(event::Combat::What::cast, action.source(), aimed_at != 0 ? aimed_at : action.caster, zero);
    const UnitId summoned = apply_outcomes(state, action, cast.row().outcomes, targets).summoned;

    // A channel with no waves and no buff is over at once.
    const std::vector<RunningSpell>& running = state.fighting.spells;
    if (is_channel && (running.empty() || running.back().cast != action.cast) &&
        (statuses_of(extras_of(state, cast.caster).timed) & status::channelled) == 0)
        end_channel(state, cast.caster);
    return summoned;
}

}  // namespace

Obstacle find_obstacle(WorldState& state, const Activation& cast) {
    const Obstacle obstacle = obstacle_of_caster(state, cast);
    return obstacle != Obstacle::none ? obstacle : obstacle_of_aim(state, cast);
}

UnitId cast_spell(WorldState& state, const Activation& cast) {
    if (state.units.body(cast.caster).has_extras) {
        end_channel(state, cast.caster);
        end_buffs_with(state, cast.caster, status::ends_on_action);
    }
    const std::span<const NearbyUnit> targets = TargetFinder(state).select(cast);
    pay_and_start_cooldown(state, cast, targets.size());
    return let_act(state, cast, targets);
}

void autocast(WorldState& state, TargetFinder& finder, Slot caster, const AbilityCopy& ability) {
    const Activation cast{caster, ability};
    if (state.units.body(caster).is_channelling || obstacle_of_caster(state, cast) != Obstacle::none) return;
    if (!may_autocast(*cast.row().find<part::Cast>(), cast.rank(), mana_of(state, caster))) return;
    const std::span<const NearbyUnit> targets = finder.select_for_autocast(cast);
    if (targets.empty()) return;
    pay_and_start_cooldown(state, cast, targets.size());
    let_act(state, cast, targets);
}

void pick_up(WorldState& state, Slot slot, const Item& powerup) {
    const Body& body = state.units.body(slot);
    for (const AbilityCopy& copy :
         abilities_of_item(*state.rules, state.stats(body).loadout, state.research[body.owner], powerup)) {
        if (copy.book || !copy.works_with<part::Cast>()) continue;
        const Activation use{slot, copy, 0, state.position(body)};
        if (obstacle_of_aim(state, use) == Obstacle::none)
            let_act(state, use, TargetFinder(state).select(use));
        return;
    }
}

}  // namespace aurasim

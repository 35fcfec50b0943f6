#include "sim/world/fights/blows.hpp"

#include "sim/world/fights/foe_finder.hpp"
#include "sim/world/fights/riders.hpp"
#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/givers.hpp"
#include "sim/world/state/work.hpp"

namespace aurasim {
namespace {

/// Takes what Wind Walk and the like add to the blow, and ends the buffs that a blow ends.
void spring_ambush(WorldState& state, Slot attacker, Blow& blow) {
    if (!state.units.body(attacker).has_extras) return;
    for (const TimedBuff& buff : extras_of(state, attacker).timed) {
        blow.is_sure = blow.is_sure || (buff.statuses & status::sure_hit) != 0;
        if (!buff.amounts[Stat::ambush]) continue;
        blow.ambush = buff.ability;
        blow.ambush_damage += buff.amounts[Stat::ambush];
    }
    blow.raw = std::max(blow.raw + blow.ambush_damage, zero);
    end_buffs_with(state, attacker, status::ends_on_action);
}

std::optional<Slot> find_present(const WorldState& state, UnitId id) {
    const std::optional<Slot> slot = state.units.find(id);
    return slot && state.units.body(*slot).present ? slot : std::nullopt;
}

/// Rolls the target's evasion and the attacker's chance to miss, and tells what a miss has prevented.
bool misses(WorldState& state, const Landing& landing) {
    const Blow& blow = *landing.blow;
    const Slot target = landing.target.value();
    if (blow.is_sure) return false;
    std::optional<LifeSource> cause;
    if (comes_true(blow.luck, Roll::evasion, state.stats(target).passives.evasion)) {
        cause = state.tells_combat()
                    ? passive_behind(state, target, [](const Passives& it) { return it.evasion; })
                    : LifeSource();
    } else if (landing.attacker && state.units.body(*landing.attacker).has_extras) {
        for (const TimedBuff& buff : extras_of(state, *landing.attacker).timed) {
            if (comes_true(blow.luck, Roll::miss, buff.amounts[Stat::miss_chance]))
                cause = {buff.giver, buff.ability};
        }
    }
    if (!cause || !state.tells_combat()) return cause.has_value();
    const DerivedStats& stats = state.stats(target);
    state.tell(event::Combat::What::prevented, *cause, blow.target,
               after_armor_and_table(blow.raw, DamageKind::attack, landing.impact.attack, stats.type->defense,
                                     armor(stats, all_bonuses(state, target)), *state.rules));
    return true;
}

/// Tells which parts of a hit are owed to auras, buffs and riders.
void tell_boosts(WorldState& state, const Landing& landing, const RiderCredits& riders) {
    const Blow& blow = *landing.blow;
    const auto tell = [&](LifeSource source, Amount part) {
        if (part > zero)
            state.tell(
                event::Combat::What::boosted, source, blow.target,
                landing.dealt.scaled(std::min(part, landing.changes.total()), landing.changes.total()));
    };
    tell({blow.attacker, blow.ambush}, blow.ambush_damage);
    tell({blow.attacker, riders.multiplied_by}, landing.changes.multiplied() - blow.raw);
    tell({blow.attacker, riders.added_by}, landing.changes.added);
    const Slot attacker = landing.attacker.value();
    for_each_giver(state, attacker, Stat::damage_flat, tell);
    const std::vector<ArmedWeapon>& weapons = state.stats(attacker).weapons;
    const auto weapon = std::ranges::find(weapons, landing.weapon, &ArmedWeapon::type);
    if (weapon == weapons.end()) return;
    for_each_giver(state, attacker, Stat::damage_bonus, [&](LifeSource source, Amount fraction) {
        tell(source, whole_bonus(fraction, weapon->average_roll()));
    });
}

/// Lets the riders act, deals the damage, and notes the lifesteal and the thorns that are to follow.
void deal_blow(WorldState& state, Landing& landing, DamageKind kind) {
    const Blow& blow = *landing.blow;
    const Slot target = landing.target.value();
    landing.has_hit = true;
    if (!landing.attacker) {
        landing.dealt = hurt(state, target, blow.raw, kind, {blow.attacker}, landing.impact);
        return;
    }
    const Slot attacker = *landing.attacker;
    const auto fighter = [&](Slot slot, Slot other, bool needs_bonuses) {
        return Fighter{
            state.stats(slot).type, needs_bonuses ? all_bonuses(state, slot) : StatSheet(),
            state.alliances.is_friend(state.units.body(slot).owner, state.units.body(other).owner)};
    };
    const Fighter striker = fighter(attacker, target, true);
    const Fighter defender = fighter(target, attacker, landing.impact.is_melee);
    if (state.tells_combat()) {
        if (striker.bonuses[Stat::lifesteal])
            landing.stolen_by = main_giver(state, attacker, Stat::lifesteal).ability;
        for (const Stat thorns : {Stat::thorns_flat, Stat::thorns}) {
            if (defender.bonuses[thorns]) landing.returned_by = main_giver(state, target, thorns).ability;
        }
    }
    const RiderCredits credits = ride_before_damage(state, landing);
    landing.dealt = hurt(state, target, landing.changes.total(), kind, {blow.attacker}, landing.impact);
    if (landing.dealt && state.combat_events == CombatEvents::all) tell_boosts(state, landing, credits);
    landing.stolen = stolen_life(striker, defender, landing.dealt, state.rules->corrections());
    if (landing.impact.is_melee)
        landing.returned = returned_damage(defender, landing.changes.total(), state.rules->corrections());
}

void give_back(WorldState& state, const Landing& landing) {
    if (!landing.has_hit || !landing.attacker) return;
    // Data may make lifesteal or thorns negative, and each then works the other way.
    const auto change_life = [&](Amount gain, LifeSource source) {
        if (gain < zero)
            hurt(state, *landing.attacker, -gain, DamageKind::direct, source);
        else
            heal(state, *landing.attacker, gain, HealingKind::lifesteal, source);
    };
    change_life(landing.stolen, {landing.blow->attacker, landing.stolen_by});
    change_life(-landing.returned, {landing.blow->target, landing.returned_by});
    ride_after_damage(state, landing);
}

Landing land_blow(WorldState& state, const Blow& blow) {
    const WeaponType& weapon = state.rules->unit(blow.type)->weapons.at(blow.weapon);
    Landing landing{&blow,
                    &weapon,
                    state.units.find(blow.attacker),
                    find_present(state, blow.target),
                    blow.at,
                    {weapon.attack, weapon.is_melee(), blow.luck},
                    {blow.raw}};
    if (landing.attacker && UnitStore::is_scenery(*landing.attacker)) landing.attacker.reset();
    if (!landing.target) return landing;
    const NearbyUnit target = state.locate(*landing.target);
    if (!weapon.is_artillery()) landing.at = target.at;
    if (target.at != landing.at &&
        !in_range(landing.at, target.at, range_squared(weapon.full_area, target.edge)))
        return landing;

    if (!blow.met.empty() || state.invulnerable(state.units.body(target.slot))) {
        hurt(state, target.slot, blow.raw, DamageKind::attack, {blow.attacker}, landing.impact);
    } else if (misses(state, landing)) {
        landing.has_missed = true;
    } else {
        deal_blow(state, landing, DamageKind::attack);
    }
    return landing;
}

/// `splashed` is scratch space.
void splash(WorldState& state, const Landing& landing, std::vector<NearbyUnit>& splashed) {
    const Blow& blow = *landing.blow;
    const WeaponType& weapon = *landing.weapon;
    if (!weapon.splashes() || landing.has_missed || splash_radius(weapon) <= zero) return;
    const std::span<const NearbyUnit> near = units_in(
        state,
        {{blow.attacker, blow.owner, landing.at, 0, {}}, splash_radius(weapon), weapon.splash_targets});
    splashed.assign(near.begin(), near.end());
    for (const NearbyUnit& unit : splashed) {
        if (unit.id == blow.attacker || (unit.id == blow.target && landing.has_hit)) continue;
        const Amount amount =
            splash_share(weapon, landing.at, unit.at, unit.edge) * landing.changes.multiplied();
        if (amount <= zero) continue;
        hurt(state, unit.slot, amount, DamageKind::attack, {blow.attacker},
             {weapon.attack, false, draw(blow.luck, unit.id)});
        ride_on_splash(state, landing, unit);
    }
}

void bounce(WorldState& state, const Landing& landing, FoeFinder& finder) {
    if (landing.blow->bounces == 0 || !landing.target || landing.has_missed) return;
    const WeaponType& weapon = *landing.weapon;
    Blow next = *landing.blow;
    next.met.insert(std::ranges::lower_bound(next.met, next.target), next.target);
    const ArmedWeapon armed{.type = &weapon,
                            .targets = TargetFilter(weapon.targets, 0).nature(),
                            .cooldown = {},
                            .windup = {},
                            .base = {}};
    const auto reach_of = [&](const Body& foe) {
        const bool fits =
            state.activity(foe).visible && armed.admits(state.nature(foe), state.stats(foe).statuses);
        return fits ? FoeFinder::Reach{0, range_squared(weapon.full_area, state.stats(foe).edge)}
                    : FoeFinder::Reach();
    };
    const std::optional<NearbyUnit> foe = finder.nearest(
        {landing.at, state.alliances.foes_of(next.owner),
         to_length(weapon.full_area) + state.rules->widest_edge(), std::cref(reach_of), next.met});
    if (!foe) return;
    next.lands_at = later(state.now, std::max<Tick>(flight_ticks(weapon, landing.at, foe->at), 1));
    next.target = foe->id;
    next.at = foe->at;
    next.raw = std::max(one - weapon.damage_loss, zero) * landing.changes.multiplied();
    next.luck = draw(next.luck, Roll::bounce);
    --next.bounces;
    state.fighting.blows.push_back(std::move(next));
}

}  // namespace

void release_blow(WorldState& state, Slot attacker, const ArmedWeapon& weapon, Slot target,
                  std::uint32_t nth) {
    const Body& body = state.units.body(attacker);
    const NearbyUnit aim = state.locate(target);
    Blow blow{.lands_at = later(state.now, flight_ticks(*weapon.type, state.position(body), aim.at)),
              .attacker = body.id,
              .target = aim.id,
              .owner = body.owner,
              .type = state.stats(body).loadout.type,
              .weapon = weapon.index,
              .at = aim.at,
              .luck = luck_of_swing(state.fighting.seed, body.id, state.now, nth),
              .bounces = weapon.bounces};
    Amount raw = weapon.roll(blow.luck) + state.stats(body).bonuses[Stat::damage_flat];
    for_each_giver(state, attacker, Stat::damage_flat,
                   [&](LifeSource /*source*/, Amount amount) { raw += amount; });
    for_each_giver(state, attacker, Stat::damage_bonus, [&](LifeSource /*source*/, Amount fraction) {
        raw += whole_bonus(fraction, weapon.average_roll());
    });
    blow.raw = std::max(raw, zero);

    Details& details = state.units.details(attacker);
    details.last_acted_at = details.still_since = state.now;
    if (state.stats(body).can_fade) unit_changed(state, attacker);
    spring_ambush(state, attacker, blow);
    state.fighting.blows.push_back(std::move(blow));
}

Amount strike(WorldState& state, Slot attacker, Slot target, Amount damage) {
    restart_fade_times(state, attacker);
    if (state.invulnerable(state.units.body(target))) return zero;
    const Body& body = state.units.body(attacker);
    const std::vector<ArmedWeapon>& weapons = state.stats(body).weapons;
    const Impact impact{weapons.empty() ? AttackType::normal : weapons.front().type->attack,
                        state.stats(body).type->weapon == Weapon::melee};
    Blow blow{.attacker = body.id,
              .target = state.units.body(target).id,
              .owner = body.owner,
              .type = {},
              .raw = raw_damage({nullptr, all_bonuses(state, attacker)}, damage)};
    spring_ambush(state, attacker, blow);
    Landing landing{&blow,  nullptr,   attacker, target, state.position(state.units.body(target)),
                    impact, {blow.raw}};
    deal_blow(state, landing, DamageKind::strike);
    give_back(state, landing);
    return landing.dealt;
}

void BlowLander::land_due_blows(WorldState& state) {
    std::vector<Blow>& flying = state.fighting.blows;
    due_.clear();
    auto kept = flying.begin();
    for (Blow& blow : flying) {
        if (blow.lands_at <= state.now)
            due_.push_back(std::move(blow));
        else if (Blow& place = *kept++; &place != &blow)
            place = std::move(blow);
    }
    flying.erase(kept, flying.end());
    state.work += due_.size() * work::blow + flying.size() * work::searched_unit;

    landings_.clear();
    const auto load_entries = [&](const Blow& blow) {
        state.units.index().prefetch_entry(blow.attacker);
        state.units.index().prefetch_entry(blow.target);
    };
    const auto load_units = [&](const Blow& blow) {
        for (const std::optional<Slot> slot :
             {state.units.find(blow.attacker), state.units.find(blow.target)}) {
            if (!slot) continue;
            prefetch(&state.units.body(*slot));
            prefetch(&state.units.leads(*slot));
            prefetch(&state.units.vitals(*slot));
        }
    };
    for_each_prefetched(std::span(due_), load_entries, load_units,
                        [&](const Blow& blow) { landings_.push_back(land_blow(state, blow)); });
    for (const Landing& landing : landings_) give_back(state, landing);
    for (const Landing& landing : landings_) splash(state, landing, splashed_);
    FoeFinder finder(state);
    for (const Landing& landing : landings_) bounce(state, landing, finder);
}

}  // namespace aurasim

#include "sim/world/queries/inspect.hpp"

#include "sim/world/auras/aura_query.hpp"
#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

/// What the live auras give a unit at `at` right now.
StatSheet live_bonuses(const WorldState& state, const Body& body, Point at, AuraQuery& query) {
    StatSheet live;
    add_live_groups(live, *state.rules, query.run(state, state.live_grid, body, at),
                    state.stats(body).bases[state.day]);
    return live;
}

/// For a UnitState or a UnitObservation of a living unit.
template <class Answer>
void set_goal_and_stats(const WorldState& state, const Body& body, const UnitExtras& extras, Answer& unit) {
    const StatSheet& bonuses = unit.bonuses;
    const CachedStats& stats = state.stats(body);
    if (body.walking()) unit.goal = state.walks[body.walk].path.goal();
    unit.life_regen =
        life_rate(stats.regeneration, RateSheet(bonuses), state.day, body.on_blight).per_second();
    unit.mana_regen = mana_rate(stats.regeneration, RateSheet(bonuses), state.day);
    for (const TimedBuff& buff : extras.timed) {
        unit.life_regen += rate_of(buff, Stat::life_regen) - buff.amounts[Stat::life_regen];
        unit.mana_regen += rate_of(buff, Stat::mana_regen) - buff.amounts[Stat::mana_regen];
    }
    unit.armor = armor(stats, bonuses);
    unit.move_speed = move_speed(stats, bonuses[Stat::move_speed]);
    unit.attack_speed = attack_speed(stats, bonuses[Stat::attack_speed]);
}

}  // namespace

std::optional<Invisibility> why_invisible(const WorldState& state, Slot slot) {
    if (!state.units.body(slot).alive || UnitStore::is_scenery(slot)) return std::nullopt;
    return cause_of_invisibility(state.stealth(slot), state.stats(slot).passives, state.day, state.now);
}

UnitGlance glance_at(const WorldState& state, Slot slot) {
    const DerivedStats& stats = state.stats(slot);
    return {state.summary(slot),
            life_of(state, slot),
            stats.max_life,
            mana_of(state, slot),
            stats.max_mana,
            state.units.body(slot).hidden,
            why_invisible(state, slot).has_value(),
            stats.auras,
            !state.units.body(slot).alive && extras_of(state, slot).rebirth.tick != never};
}

UnitState inspect_unit(const WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    UnitState unit;
    static_cast<UnitGlance&>(unit) = glance_at(state, slot);
    unit.loadout = stats.loadout;
    unit.invulnerable = state.invulnerable(body);
    unit.extras = extras_with_attack(state, slot);
    unit.next_tick = state.regenerations;
    for (const UpgradeLevel& researched : state.research[body.owner]) {
        if (!unit.scenery && lists_upgrade(*stats.type, researched.upgrade))
            unit.upgrades.push_back(researched);
    }
    if (unit.dead || unit.scenery) return unit;

    unit.statuses = stats.statuses | statuses_of(unit.extras.timed);
    for (const ArmedWeapon& weapon : stats.weapons)
        unit.weapons.push_back({weapon.type, weapon.least_roll(), weapon.greatest_roll(),
                                to_amount(weapon.range - stats.collision), weapon.cooldown});
    AuraQuery query;
    const StatSheet live = live_bonuses(state, body, unit.at, query);
    unit.from_auras = held_sums(state, slot) += live;
    unit.bonuses = all_bonuses(state, slot) += live;
    set_goal_and_stats(state, body, unit.extras, unit);
    for_each_lead(state, slot, [&](Lead lead) { unit.leads.push_back(lead); });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        unit.effects.push_back(state.describe(body.id, effect));
    }
    for_each_extra_effect(*state.rules, body.id, unit.extras,
                          [&](const UnitEffect& effect) { unit.effects.push_back(effect); });
    return unit;
}

void observe_units(const WorldState& state, std::span<const UnitId> units,
                   const std::function<void(const UnitObservation&)>& visit) {
    AuraQuery query;
    std::vector<Rawcode> buffs;
    for (const UnitId id : units) {
        const std::optional<Slot> slot = state.units.find(id);
        if (!slot) continue;
        const Body& body = state.units.body(*slot);
        UnitObservation unit{glance_at(state, *slot), {}, {}, {}, state.invulnerable(body), {}};
        unit.level = state.stats(body).loadout.level;
        unit.next_tick = state.regenerations;
        unit.stats = &state.stats(body);
        unit.extras = &extras_of(state, *slot);
        if (!unit.dead && !unit.scenery) {
            unit.bonuses = all_bonuses(state, *slot) += live_bonuses(state, body, unit.at, query);
            set_goal_and_stats(state, body, *unit.extras, unit);
            if (body.is_attacker) unit.attack = state.attackers[state.units.vitals(*slot).attacker].attack;
            buffs.clear();
            for_each_lead(state, *slot, [&](Lead lead) {
                if (const Rawcode buff = state.rules->aura(lead.aura).buff) buffs.push_back(buff);
            });
            for (const TimedBuff& timed : unit.extras->timed) {
                if (timed.buff) buffs.push_back(timed.buff);
            }
            unit.buffs = buffs;
        }
        visit(unit);
    }
}

}  // namespace aurasim

#include "sim/world/queries/inspect.hpp"

#include "sim/world/auras/aura_query.hpp"
#include "sim/world/buffs/buff_art.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {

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
            stats.auras};
}

UnitState inspect_unit(const WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    UnitState unit;
    static_cast<UnitGlance&>(unit) = glance_at(state, slot);
    unit.loadout = stats.loadout;
    unit.invulnerable = state.invulnerable(body);
    unit.extras = extras_of(state, slot);
    unit.next_tick = state.regenerations;
    for (const UpgradeLevel& researched : state.research[body.owner]) {
        if (!unit.scenery && lists_upgrade(*stats.type, researched.upgrade))
            unit.upgrades.push_back(researched);
    }
    if (unit.dead || unit.scenery) return unit;

    if (body.walking()) unit.goal = state.walks[body.walk].path.goal();
    StatSheet live;
    AuraQuery query;
    add_live_groups(live, *state.rules, query.run(state, state.live_grid, body, unit.at),
                    stats.bases[state.day]);
    unit.from_auras = held_sums(state, slot) += live;
    unit.bonuses = all_bonuses(state, slot) += live;
    unit.life_regen =
        life_rate(stats.regeneration, RateSheet(unit.bonuses), state.day, body.on_blight).per_second();
    unit.mana_regen = mana_rate(stats.regeneration, RateSheet(unit.bonuses), state.day);
    unit.armor = armor(stats, unit.bonuses);
    unit.move_speed = move_speed(stats, unit.bonuses[Stat::move_speed]);
    unit.attack_speed = attack_speed(stats, unit.bonuses);
    for_each_lead(state, slot, [&](Lead lead) { unit.leads.push_back(lead); });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        unit.effects.push_back(state.describe(body.id, effect));
    }
    for_each_extra_effect(*state.rules, body.id, unit.extras,
                          [&](const UnitEffect& effect) { unit.effects.push_back(effect); });
    return unit;
}

std::vector<AuraReach> list_reach(const WorldState& state, Slot provider) {
    const UnitFacts giver = state.facts(state.units.body(provider));
    std::vector<AuraReach> all;
    for (const AuraId aura : state.stats(provider).auras) all.push_back({aura, {}});
    if (all.empty()) return all;

    state.units.for_each([&](Slot slot) {
        const UnitFacts recipient = state.facts(state.units.body(slot));
        for (AuraReach& reach : all) {
            if (reach_verdict(state.rules->aura(reach.aura), giver, recipient, state.alliances,
                              state.rules->switches()) == Verdict::applies) {
                reach.units.push_back(recipient.id);
            }
        }
    });
    for (AuraReach& reach : all) std::ranges::sort(reach.units);
    return all;
}

}  // namespace aurasim

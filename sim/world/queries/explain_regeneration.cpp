#include "sim/world/queries/explain_regeneration.hpp"

#include <fmt/format.h>

#include "sim/model/outlook.hpp"
#include "sim/rules/aura_words.hpp"
#include "sim/rules/columns.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

bool regenerates(const WorldState& state, Slot slot) {
    return state.units.body(slot).alive && !UnitStore::is_scenery(slot);
}

void add_term(RegenBreakdown& breakdown, std::string source, Amount per_second,
              const std::string& stopped_by = {}) {
    if (per_second) breakdown.terms.push_back({std::move(source), per_second, stopped_by});
}

void add_aura_terms(const WorldState& state, Slot slot, Stat wanted, const std::string& stopped_by,
                    RegenBreakdown& breakdown) {
    for_each_held(state, slot, [&](const HeldAura& held) {
        const Aura& lead = state.rules->aura(held.lead);
        const Family& family = *lead.family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (family.stats[stat] != wanted) continue;
            // Another aura than the lead may have won this stat, so then only the family is named.
            std::string source =
                stat == lead.gift.lead_term
                    ? fmt::format("{} of #{}", describe_aura(*state.rules, lead), held.provider)
                    : fmt::format("{} aura", family.name);
            add_term(breakdown, std::move(source), held.amounts[stat], stopped_by);
        }
    });
}

void add_timed_terms(const WorldState& state, Slot slot, Stat stat, RegenBreakdown& breakdown) {
    for (const TimedBuff& buff : extras_of(state, slot).timed) {
        const Amount seconds_left =
            Amount::whole(std::int64_t{buff.last_tick} + 1 - state.regenerations).per_tick();
        add_term(breakdown,
                 fmt::format("{}, for {} s more{}", name_of(*state.rules->ability(buff.ability)),
                             seconds_left.text(), buff.fragile ? " or until it takes damage" : ""),
                 buff.amounts[stat]);
    }
}

void add_upgrade_terms(const WorldState& state, Slot slot, Amount UpgradeBonuses::*rate,
                       const std::string& stopped_by, RegenBreakdown& breakdown) {
    const UnitType& type = *state.stats(slot).type;
    for (const UpgradeLevel& researched : state.research[state.units.body(slot).owner]) {
        const Upgrade& upgrade = *state.rules->upgrade(researched.upgrade);
        add_term(breakdown, fmt::format("research: {} level {}", name_of(upgrade), researched.level),
                 upgrade_bonuses(*state.rules, type, {researched}).*rate, stopped_by);
    }
}

/// Adds a term for each working copy of a passive: its value of `bonus`, times `factor`.
void add_passive_terms(const WorldState& state, Slot slot, Amount Passives::*bonus, Amount factor,
                       const std::string& stopped_by, RegenBreakdown& breakdown) {
    const Ruleset& rules = *state.rules;
    const Research& research = state.research[state.units.body(slot).owner];
    for (const AbilityCopy& copy : all_abilities(rules, state.stats(slot).loadout, research)) {
        const Passive* passive = find_passive(copy.ability->code);
        if (passive == nullptr || !copy.works()) continue;
        Passives alone;
        passive->add(alone, copy.numbers());
        std::string source = describe_rank(*copy.ability, copy.rank);
        if (copy.book) source += " in " + name_of(*rules.ability(copy.book));
        if (copy.item) source += " on " + name_of(*rules.item(copy.item));
        add_term(breakdown, std::move(source), alone.*bonus * factor, stopped_by);
    }
}

/// Fills in the rate, and the times until the pool is full and empty.
void add_outlook(const WorldState& state, Slot slot, Stat stat, Amount per_second,
                 RegenBreakdown& breakdown) {
    const Health health = health_of(state, slot);
    const bool is_life = stat == Stat::life_regen;
    const Outlook outlook = look_ahead(
        {is_life ? health.life : health.mana, is_life ? health.max_life : health.max_mana, per_second}, stat,
        extras_of(state, slot), state.regenerations);
    breakdown.per_second = per_second;
    breakdown.seconds_until_full = outlook.seconds_until_full;
    breakdown.seconds_until_empty = outlook.seconds_until_empty;
}

std::string why_gate_is_shut(RegenType type, bool day) {
    std::string rule = fmt::format("regenType is {}", regen_type_names.at(static_cast<std::size_t>(type)));
    if (type == RegenType::none) return rule;
    if (type == RegenType::blight) return rule + ", and it was not on blight at its last refresh";
    return rule + (day ? ", and it is day" : ", and it is night");
}

}  // namespace

RegenBreakdown explain_life(const WorldState& state, Slot slot) {
    RegenBreakdown breakdown;
    if (!regenerates(state, slot)) return breakdown;
    const DerivedStats& stats = state.stats(slot);
    const LifeRate rate = life_rate(stats.regeneration, RateSheet(received_sums(state, slot)), state.day,
                                    state.units.body(slot).on_blight);
    const OwnRegeneration& own = stats.regeneration;
    const std::string why = rate.gate_is_open ? "" : why_gate_is_shut(own.gate, state.day);
    const std::string why_for_the_rest = own.gate_stops_base_only ? "" : why;
    add_term(breakdown, "its own (regenHP)", stats.type->life_regen, why);
    add_upgrade_terms(state, slot, &UpgradeBonuses::life_regen, why, breakdown);
    add_term(breakdown, fmt::format("Strength {}", stats.strength.text()), own.strength_life,
             why_for_the_rest);
    add_aura_terms(state, slot, Stat::natural_life_regen, why_for_the_rest, breakdown);
    add_passive_terms(state, slot, &Passives::life_regen, one, {}, breakdown);
    add_aura_terms(state, slot, Stat::life_regen, {}, breakdown);
    add_timed_terms(state, slot, Stat::life_regen, breakdown);
    add_outlook(state, slot, Stat::life_regen, rate.per_second(), breakdown);
    return breakdown;
}

RegenBreakdown explain_mana(const WorldState& state, Slot slot) {
    RegenBreakdown breakdown;
    if (!regenerates(state, slot)) return breakdown;
    const DerivedStats& stats = state.stats(slot);
    const OwnRegeneration& own = stats.regeneration;
    const Amount rate = mana_rate(own, RateSheet(received_sums(state, slot)), state.day);
    const std::string why = own_mana_is_stopped(own, state.day) ? "it gains mana only at night" : "";
    add_term(breakdown, "its own (regenMana)", stats.type->mana_regen, why);
    add_upgrade_terms(state, slot, &UpgradeBonuses::mana_regen, why, breakdown);
    add_term(breakdown, fmt::format("Intelligence {}", stats.intelligence.text()), own.intelligence_mana,
             why);
    add_passive_terms(state, slot, &Passives::mana_regen_fraction, own.base_mana + own.intelligence_mana, why,
                      breakdown);
    add_aura_terms(state, slot, Stat::mana_regen, {}, breakdown);
    add_timed_terms(state, slot, Stat::mana_regen, breakdown);
    add_outlook(state, slot, Stat::mana_regen, rate, breakdown);
    return breakdown;
}

}  // namespace aurasim

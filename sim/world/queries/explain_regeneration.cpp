#include "sim/world/queries/explain_regeneration.hpp"

#include <fmt/format.h>

#include "sim/rules/aura_words.hpp"
#include "sim/rules/columns.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/held_auras.hpp"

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

/// The time to gain or lose `distance` at this rate, rounded up to a tick.
Amount seconds_to_cover(Amount distance, Amount per_second) {
    const Wide step = per_second.per_tick().magnitude();
    return Amount::from_raw((distance.raw() + step - 1) / step * (Amount::scale / ticks_per_second));
}

void add_outlook(RegenBreakdown& breakdown, Amount per_second, Amount value, Amount maximum) {
    breakdown.per_second = per_second;
    const Amount step = per_second.per_tick();
    if (step > zero) breakdown.seconds_until_full = seconds_to_cover(maximum - value, per_second);
    if (step == zero && value == maximum) breakdown.seconds_until_full = zero;
    if (step < zero) breakdown.seconds_until_empty = seconds_to_cover(value, per_second);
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
    const LifeRate rate =
        life_rate(stats.regeneration, held_sums(state, slot), state.day, state.units.body(slot).on_blight);
    const OwnRegeneration& own = stats.regeneration;
    const std::string why = rate.gate_is_open ? "" : why_gate_is_shut(own.gate, state.day);
    add_term(breakdown, "its own (regenHP)", own.base_life, why);
    add_term(breakdown, fmt::format("Strength {}", stats.strength.text()), own.strength_life, why);
    add_aura_terms(state, slot, Stat::natural_life_regen, why, breakdown);
    add_term(breakdown, "life regeneration bonuses", own.bonus_life);
    add_aura_terms(state, slot, Stat::life_regen, {}, breakdown);
    add_outlook(breakdown, rate.per_second(), life_of(state, slot), stats.max_life);
    return breakdown;
}

RegenBreakdown explain_mana(const WorldState& state, Slot slot) {
    RegenBreakdown breakdown;
    if (!regenerates(state, slot)) return breakdown;
    const DerivedStats& stats = state.stats(slot);
    const OwnRegeneration& own = stats.regeneration;
    const Amount rate = mana_rate(own, held_sums(state, slot), state.day);
    const std::string why = own_mana_is_stopped(own, state.day) ? "it gains mana only at night" : "";
    add_term(breakdown, "its own (regenMana)", own.base_mana, why);
    add_term(breakdown, fmt::format("Intelligence {}", stats.intelligence.text()), own.intelligence_mana,
             why);
    add_term(breakdown, "mana regeneration bonuses",
             own.boosted_mana - (own.base_mana + own.intelligence_mana), why);
    add_aura_terms(state, slot, Stat::mana_regen, {}, breakdown);
    add_outlook(breakdown, rate, mana_of(state, slot), stats.max_mana);
    return breakdown;
}

}  // namespace aurasim

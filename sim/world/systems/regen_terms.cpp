#include <fmt/format.h>

#include "sim/rules/aura_words.hpp"
#include "sim/rules/columns.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/queries.hpp"
#include "sim/world/systems/stats.hpp"

namespace aurasim {
namespace {

bool regenerates(const Core& core, Slot slot) {
    return core.units.body(slot).alive && !UnitStore::is_scenery(slot);
}

void add_term(RegenBreakdown& breakdown, std::string source, Amount per_second,
              const std::string& stopped_by = {}) {
    if (per_second) breakdown.terms.push_back({std::move(source), per_second, stopped_by});
}

void add_aura_terms(const Core& core, Slot slot, Stat wanted, const std::string& stopped_by,
                    RegenBreakdown& breakdown) {
    for_each_held(core, slot, [&](const HeldAura& held) {
        const Aura& lead = core.rules->aura(held.lead);
        const Family& family = *lead.family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (family.stats[stat] != wanted) continue;
            // Another aura than the lead may have won this stat, so then only the family is named.
            std::string source =
                stat == lead.gift.lead_term
                    ? fmt::format("{} of #{}", describe_aura(*core.rules, lead), held.provider)
                    : fmt::format("{} aura", family.name);
            add_term(breakdown, std::move(source), held.amounts[stat], stopped_by);
        }
    });
}

/// Rounded up to a tick.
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

RegenBreakdown break_down_life(const Core& core, Slot slot) {
    RegenBreakdown breakdown;
    if (!regenerates(core, slot)) return breakdown;
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    const std::string gate = gate_is_open(kit.regen_type, core.day, body.on_blight)
                                 ? ""
                                 : why_gate_is_shut(kit.regen_type, core.day);
    add_term(breakdown, "its own (regenHP)", kit.type->life_regen, gate);
    add_term(breakdown, fmt::format("Strength {}", kit.strength.text()),
             kit.natural_life_regen - kit.type->life_regen, gate);
    add_aura_terms(core, slot, Stat::natural_life_regen, gate, breakdown);
    add_term(breakdown, "life regeneration bonuses", kit.passives.life_regen);
    add_aura_terms(core, slot, Stat::life_regen, {}, breakdown);
    add_outlook(breakdown, regeneration_of(core, slot).life[core.day], life_of(core, slot), kit.max_life);
    return breakdown;
}

RegenBreakdown break_down_mana(const Core& core, Slot slot) {
    RegenBreakdown breakdown;
    if (!regenerates(core, slot)) return breakdown;
    const Kit& kit = core.kit(core.units.body(slot));
    const std::string gate = core.day && kit.passives.mana_only_at_night ? "it gains mana only at night" : "";
    add_term(breakdown, "its own (regenMana)", kit.type->mana_regen, gate);
    add_term(breakdown, fmt::format("Intelligence {}", kit.intelligence.text()),
             kit.own_mana_regen.night - kit.type->mana_regen, gate);
    add_term(breakdown, "mana regeneration bonuses", kit.boosted_mana_regen.night - kit.own_mana_regen.night,
             gate);
    add_aura_terms(core, slot, Stat::mana_regen, {}, breakdown);
    add_outlook(breakdown, regeneration_of(core, slot).mana[core.day], mana_of(core, slot), kit.max_mana);
    return breakdown;
}

}  // namespace aurasim

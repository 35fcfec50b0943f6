#pragma once

#include "sim/world/systems/reach.hpp"

namespace aurasim {

/// The sum over the groups that a unit holds since its last refresh.
inline StatSheet held_stats(const Core& core, Slot slot) {
    StatSheet sheet;
    for (const HeldAura& held : core.units.auras(slot)) {
        const Family& family = core.rules->family_of(core.rules->aura(held.lead));
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) sheet[family.stats[stat]] += held.amounts[stat];
    }
    return sheet;
}

/// Adds what the live auras among `reaching` give now.
inline void add_live_stats(const Core& core, const Kit& kit, std::span<const Lead> reaching, StatSheet& sheet) {
    decide(*core.rules, reaching, kit.bases[core.day], [&](const Contest& contest) {
        const Family& family = *core.rules->group(contest.group).family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) sheet[family.stats[stat]] += contest.winners[stat].amount;
    });
}

inline Amount move_speed(const Kit& kit, const StatSheet& auras) {
    return std::max({std::min((one + auras[Stat::move_speed]) * kit.speed, kit.max_speed), kit.min_speed, zero});
}

inline Amount attack_speed(const Kit& kit, const StatSheet& auras) {
    return one + std::clamp(kit.attack_speed_bonus + auras[Stat::attack_speed], Amount::millionths(-900'000), Amount::whole(4));
}

inline Amount armor(const Kit& kit, const StatSheet& auras) {
    return kit.armor + auras[Stat::armor];
}

inline bool gate_is_open(RegenType type, bool day, bool on_blight) {
    switch (type) {
        case RegenType::always: return true;
        case RegenType::none: return false;
        case RegenType::day: return day;
        case RegenType::night: return !day;
        case RegenType::blight: return on_blight;
    }
    return false;
}

/// Per second.
inline Amount life_regen(const Kit& kit, const StatSheet& auras, bool day, bool on_blight) {
    const Amount natural = kit.natural_life_regen + auras[Stat::natural_life_regen];
    return auras[Stat::life_regen] + kit.passives.life_regen + (gate_is_open(kit.regen_type, day, on_blight) ? natural : zero);
}

inline Amount mana_regen(const Kit& kit, const StatSheet& auras, bool day) {
    return kit.boosted_mana_regen[day] + auras[Stat::mana_regen];
}

}  // namespace aurasim

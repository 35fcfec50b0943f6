#pragma once

#include "sim/world/systems/reach.hpp"

namespace aurasim {

/// The sum over the groups that a unit holds since its last refresh.
inline StatSheet held_stats(const Core& core, Slot slot) {
    StatSheet sheet;
    for (const HeldAura& held : core.units.auras(slot)) {
        const Family& family = core.rules->family_of(core.rules->aura(held.lead));
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            sheet[family.stats[stat]] += held.amounts[stat];
        }
    }
    return sheet;
}

/// Calls `take(stat, amount)` for what the live auras among `reaching` give now.
template <class Take>
void for_each_live_amount(const Core& core, const Kit& kit, std::span<const Lead> reaching, Take take) {
    decide(*core.rules, reaching, kit.bases[core.day], [&](const Contest& contest) {
        const Family& family = *core.rules->group(contest.group).family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            take(family.stats[stat], contest.winners[stat].amount);
        }
    });
}

inline Amount move_speed(const Kit& kit, Amount bonus) {
    return std::max(std::min((one + bonus) * kit.speed, kit.max_speed), std::max(kit.min_speed, zero));
}

inline Amount attack_speed(const Kit& kit, const StatSheet& auras) {
    return one + std::clamp(kit.attack_speed_bonus + auras[Stat::attack_speed], Amount::millionths(-900'000),
                            Amount::whole(4));
}

inline Amount armor(const Kit& kit, const StatSheet& auras) {
    return kit.armor + auras[Stat::armor];
}

inline bool gate_is_open(RegenType type, bool day, bool on_blight) {
    // In the order of RegenType: always, none, day, night, blight.
    return std::array{true, false, day, !day, on_blight}[static_cast<std::size_t>(type)];
}

/// Per second.
inline Amount life_regen(const Kit& kit, const StatSheet& auras, bool day, bool on_blight) {
    const Amount natural = kit.natural_life_regen + auras[Stat::natural_life_regen];
    return auras[Stat::life_regen] + kit.passives.life_regen +
           (gate_is_open(kit.regen_type, day, on_blight) ? natural : zero);
}

inline Amount mana_regen(const Kit& kit, const StatSheet& auras, bool day) {
    return kit.boosted_mana_regen[day] + auras[Stat::mana_regen];
}

}  // namespace aurasim

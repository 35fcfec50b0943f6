#pragma once

#include "sim/world/systems/holdings.hpp"

namespace aurasim {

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

/// What a unit regenerates in a second.
struct Regeneration {
    ByDaylight<Amount> life;
    ByDaylight<Amount> mana;
};

inline Regeneration regeneration_of(const Core& core, Slot slot) {
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    const auto [life, natural_life, mana] =
        held_stats<Stat::life_regen, Stat::natural_life_regen, Stat::mana_regen>(core, slot, Changes::rates);
    const Amount gate_shut = life + kit.passives.life_regen;
    const std::array by_gate{gate_shut, gate_shut + (kit.natural_life_regen + natural_life)};
    const auto life_by = [&](bool day) {
        return by_gate[one_if(gate_is_open(kit.regen_type, day, body.on_blight))];
    };
    return {{life_by(false), life_by(true)},
            {kit.boosted_mana_regen.night + mana, kit.boosted_mana_regen.day + mana}};
}

}  // namespace aurasim

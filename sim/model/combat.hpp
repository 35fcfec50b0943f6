#pragma once

#include "sim/model/stats.hpp"

/// Damage, and one attack that lands.
namespace aurasim {

enum class DamageKind : std::uint8_t {
    direct,  ///< It takes life as it is: the `damage` command, thorns and pulses.
    strike,  ///< The `strike` command.
};

enum class HealingKind : std::uint8_t { spell, lifesteal };

constexpr bool meets_armor(DamageKind kind) {
    return kind == DamageKind::strike;
}

/// `per_point` is the constant DefenseArmor. Negative armor adds damage, up to twice as much.
inline Amount after_armor(Amount raw, Amount armor_points, Amount per_point) {
    if (armor_points >= zero) return raw.scaled(one, one + std::max(per_point, zero) * armor_points);
    return raw * (Amount::whole(2) - power(one - std::clamp(per_point, zero, one), -armor_points));
}

/// One side of a strike, as it stands before the blow.
struct Fighter {
    Nature nature = 0;
    StatSheet bonuses;  ///< The sums over its auras, timed buffs, passives and research.
};

/// The damage of a strike before armor.
inline Amount raw_damage(const Fighter& attacker, Amount damage) {
    return std::max(
        zero, (one + attacker.bonuses[Stat::damage_bonus]) * damage + attacker.bonuses[Stat::damage_flat]);
}

/// The life that the attacker gains by lifesteal.
inline Amount stolen_life(const Fighter& attacker, const Fighter& target, Amount dealt) {
    const bool target_bleeds = (target.nature & (trait::mechanical | trait::structure)) == 0;
    return target_bleeds ? attacker.bonuses[Stat::lifesteal] * dealt : zero;
}

/// The life that the attacker loses to thorns.
inline Amount returned_damage(const Fighter& attacker, const Fighter& target, Amount raw) {
    if ((attacker.nature & trait::melee) == 0) return zero;
    return target.bonuses[Stat::thorns] * raw + target.bonuses[Stat::thorns_flat];
}

}  // namespace aurasim

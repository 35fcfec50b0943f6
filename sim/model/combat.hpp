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

/// Negative armor adds damage, up to twice as much.
inline Amount after_armor(Amount raw, Amount armor_points, const Ruleset& rules) {
    const Amount per_point = rules.constants().defense_armor;
    if (armor_points >= zero) return raw.scaled(one, one + std::max(per_point, zero) * armor_points);
    constexpr std::int64_t most_points = 20;
    const Amount missing = rules.corrections().negative_armor_is_whole
                               ? Amount::whole(std::min((-armor_points).floor(), most_points))
                               : -armor_points;
    return raw * (Amount::whole(2) - power(one - std::clamp(per_point, zero, one), missing));
}

/// One side of a strike, as it stands before the blow.
struct Fighter {
    const UnitType* type = nullptr;
    StatSheet bonuses;            ///< The sums over its auras, timed buffs, passives and research.
    bool faces_a_friend = false;  ///< The other side belongs to its own player, or to an ally.
};

/// The damage of a strike before armor.
inline Amount raw_damage(const Fighter& attacker, Amount damage) {
    return std::max(
        zero, (one + attacker.bonuses[Stat::damage_bonus]) * damage + attacker.bonuses[Stat::damage_flat]);
}

/// The life that the attacker gains by lifesteal.
inline Amount stolen_life(const Fighter& attacker, const Fighter& target, Amount dealt,
                          const Corrections& corrections) {
    if (attacker.faces_a_friend && corrections.friends_give_no_leech) return zero;
    const bool target_bleeds = (target.type->traits & (trait::mechanical | trait::structure)) == 0;
    return target_bleeds ? attacker.bonuses[Stat::lifesteal] * dealt : zero;
}

/// The life that a melee attacker loses to thorns.
inline Amount returned_damage(const Fighter& target, Amount raw, const Corrections& corrections) {
    const Amount thorns = target.bonuses[Stat::thorns] * raw + target.bonuses[Stat::thorns_flat];
    if (!corrections.friends_give_no_leech) return thorns;
    if (target.faces_a_friend) return zero;
    return thorns > zero ? std::max(thorns, one) : thorns;
}

}  // namespace aurasim

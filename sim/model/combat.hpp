#pragma once

#include "sim/model/stats.hpp"

/// One attack that lands.
namespace aurasim {

/// One side of a strike, as it stands before the blow.
struct Fighter {
    const DerivedStats& stats;
    StatSheet bonuses;  ///< The sums over its auras, timed buffs, passives and research.
};

/// The life that a strike moves, in the order in which it does.
struct Blow {
    Amount dealt;     ///< The target loses this.
    Amount healed;    ///< The attacker gains this, by lifesteal.
    Amount returned;  ///< The attacker loses this, to thorns.
};

/// `per_point` is the constant DefenseArmor. Negative armor adds damage, up to twice as much.
inline Amount after_armor(Amount raw, Amount armor_points, Amount per_point) {
    if (armor_points >= zero) return raw.scaled(one, one + std::max(per_point, zero) * armor_points);
    return raw * (Amount::whole(2) - power(one - std::clamp(per_point, zero, one), -armor_points));
}

/// For a target that is not invulnerable.
inline Blow resolve_strike(const Constants& constants, const Fighter& attacker, const Fighter& target,
                           Amount damage) {
    const StatSheet& offence = attacker.bonuses;
    const StatSheet& defence = target.bonuses;
    const Amount raw =
        std::max(zero, (one + offence[Stat::damage_bonus]) * damage + offence[Stat::damage_flat]);
    const Amount dealt = after_armor(raw, armor(target.stats, defence), constants.defense_armor);
    const bool target_bleeds = (target.stats.nature & (trait::mechanical | trait::structure)) == 0;
    const bool is_melee = (attacker.stats.nature & trait::melee) != 0;
    return {.dealt = dealt,
            .healed = target_bleeds ? offence[Stat::lifesteal] * dealt : zero,
            .returned = is_melee ? defence[Stat::thorns] * raw + defence[Stat::thorns_flat] : zero};
}

}  // namespace aurasim

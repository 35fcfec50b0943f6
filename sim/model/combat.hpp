#pragma once

#include "sim/model/chance.hpp"
#include "sim/model/stats.hpp"
#include "sim/rules/passives.hpp"

/// What damage meets on its way to a unit's life, and what a blow that lands gives back.

namespace aurasim {

/// What a defence may need to know of a weapon's damage.
struct Impact {
    AttackType attack = AttackType::spells;
    bool is_melee = false;
    Luck luck = 0;
};

constexpr bool is_from_a_weapon(DamageKind kind) {
    return kind == DamageKind::attack || kind == DamageKind::strike;
}

/// The kind of an ability's damage. The magic of an ultimate is universal.
inline DamageKind kind_of(DamageKind of_row, const Ability& ability) {
    return of_row == DamageKind::magic && ability.required_level > one ? DamageKind::universal : of_row;
}

constexpr bool hurts_the_immune(DamageKind kind, AttackType attack) {
    return kind != DamageKind::magic && !(is_from_a_weapon(kind) && attack == AttackType::magic);
}

/// What Hardened Skin leaves of a blow. On a `strike` it acts only if it is certain.
inline Amount after_skin(Amount amount, const Skin& skin, DamageKind kind, const Impact& impact) {
    if (!skin.reduction || !(impact.is_melee ? skin.against_melee : skin.against_ranged)) return amount;
    const bool acts = skin.chance >= one ||
                      (kind == DamageKind::attack && comes_true(impact.luck, Roll::skin, skin.chance));
    return acts ? std::min(amount, std::max({amount - skin.reduction, skin.least, zero})) : amount;
}

/// The damage that a Mana Shield takes, with this much mana.
inline Amount taken_by_shield(Amount amount, const Passives& unit, Amount mana) {
    return std::min(amount * unit.shield_share, mana * unit.shield_rate);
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

/// Armor and the table of damage come last. They leave at least 1, or all of a smaller amount, unless the
/// table's factor is 0.
inline Amount after_armor_and_table(Amount amount, DamageKind kind, AttackType attack, DefenseType defense,
                                    Amount armor_points, const Ruleset& rules) {
    const Amount past_armor = is_from_a_weapon(kind) ? after_armor(amount, armor_points, rules) : amount;
    if (kind == DamageKind::strike) return past_armor;
    const Amount factor =
        rules.constants().damage_table[static_cast<std::size_t>(attack)][static_cast<std::size_t>(defense)];
    return factor > zero ? std::max(factor * past_armor, std::min(amount, one)) : zero;
}

/// One side of a blow, as it stands before the damage.
struct Fighter {
    const UnitType* type = nullptr;
    StatSheet bonuses;            ///< The sums over its auras, timed buffs, passives and research.
    bool faces_a_friend = false;  ///< The other side belongs to its own player, or to an ally.
};

/// The damage of a `strike` before any defence.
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

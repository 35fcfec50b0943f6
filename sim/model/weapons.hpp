#pragma once

#include "sim/model/chance.hpp"
#include "sim/model/reach.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/upgrade_effects.hpp"

/// Weapons: which one a unit uses, when it swings, and what it rolls.
namespace aurasim {

/// A weapon that a unit has enabled, with what research and its primary attribute add.
struct ArmedWeapon {
    const WeaponType* type = nullptr;
    NatureFilter targets;
    std::uint8_t index = 0;  ///< 0 or 1.
    Distance range = 0;      ///< From the unit's centre to the edge of its target.
    Amount cooldown;         ///< At least a tick.
    Amount windup;
    Amount base;
    std::int64_t dice = 0, sides = 0;
    int bounces = 0;

    [[nodiscard]] Amount least_roll() const { return base + Amount::whole(dice); }
    [[nodiscard]] Amount greatest_roll() const { return base + Amount::whole(dice) * Amount::whole(sides); }
    [[nodiscard]] Amount average_roll() const {
        return (least_roll() + greatest_roll()).scaled(one, Amount::whole(2));
    }
    [[nodiscard]] Amount roll(Luck luck) const { return base + roll_dice(luck, dice, sides); }

    /// Whether it can strike a unit of this nature, whatever the relation.
    [[nodiscard]] bool admits(Nature nature, Statuses statuses) const {
        const bool is_stopped = (statuses & status::immune) != 0 && type->attack == AttackType::magic;
        return targets.admits(nature) && (nature & trait::invulnerable) == 0 && !is_stopped;
    }
};

/// The enabled weapons, the first one first. `attribute` is the value of a hero's primary attribute.
std::vector<ArmedWeapon> armed_weapons(const UnitType& type, const Passives& passives,
                                       const UpgradeBonuses& upgrades, Amount attribute);

/// A length in game units, held to what the world has room for.
constexpr Distance to_length(Amount length) {
    return std::clamp<Distance>(to_distance(length), 0, widest_radius);
}

/// The whole number that one damage fraction, of an aura group or a buff, adds to a blow.
inline Amount whole_bonus(Amount fraction, Amount average_roll) {
    const Amount rounded =
        Amount::from_raw(divide_rounded((fraction * average_roll).raw(), Amount::scale) * Amount::scale);
    return fraction > zero ? std::max(rounded, one) : rounded;
}

/// How much of a weapon's times passes in one tick.
inline Amount weapon_time_a_tick(Amount attack_speed) {
    return std::max(attack_speed, Amount::millionths(200'000)).per_tick();
}

/// Lets `time` pass, and returns how many blows are released in it. A swing starts only with a `ready`
/// weapon.
inline std::uint32_t pass_weapon_time(AttackState& attack, Amount time, const ArmedWeapon* ready) {
    // In most ticks a weapon only cools down.
    if (!attack.is_swinging && attack.cooldown >= time) {
        attack.cooldown = Amount::from_raw_within_limit(attack.cooldown.raw() - time.raw());
        return 0;
    }
    std::uint32_t released = 0;
    for (;;) {
        if (attack.is_swinging) {
            const Amount passed = std::min(time, attack.windup);
            attack.windup = attack.windup - passed;
            attack.cooldown = std::max(attack.cooldown - passed, zero);
            time = time - passed;
            if (attack.windup) return released;
            attack.is_swinging = false;
            ++released;
        }
        const Amount passed = std::min(time, attack.cooldown);
        attack.cooldown = attack.cooldown - passed;
        time = time - passed;
        if (!time || ready == nullptr) return released;
        attack.is_swinging = true;
        attack.windup = ready->windup;
        attack.cooldown = ready->cooldown;
    }
}

inline void lose_swing(AttackState& attack) {
    attack.is_swinging = false;
    attack.windup = zero;
}

/// The ticks that a blow is on its way.
Tick flight_ticks(const WeaponType& weapon, Point from, Point to);

/// The share of a blow that splashes on a unit at `unit`, which has this edge.
Amount splash_share(const WeaponType& weapon, Point centre, Point unit, Distance edge);

inline Amount splash_radius(const WeaponType& weapon) {
    return std::max({weapon.full_area, weapon.half_area, weapon.quarter_area});
}

}  // namespace aurasim

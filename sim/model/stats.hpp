#pragma once

#include <vector>

#include "sim/model/daylight.hpp"
#include "sim/model/regeneration.hpp"
#include "sim/model/stacking.hpp"

/// A unit's numbers: those that follow from what it is and owns, and those that auras then change.
namespace aurasim {

/// All that follows from a Loadout. Scenery has only the defaults.
struct DerivedStats {
    const UnitType* type = nullptr;  ///< Null for scenery.
    Nature nature = 0;               ///< Leaves out invulnerability that a command gave.
    Amount max_life, max_mana;
    Amount speed, min_speed, max_speed;
    OwnRegeneration regeneration;
    ByDaylight<Bases> bases;
    std::vector<AuraId> auras;    ///< Those that it gives: ascending, without repeats.
    std::vector<AuraId> sources;  ///< See source_auras().
    Amount armor;
    Amount attack_speed_bonus;
    Amount strength, intelligence;
    Passives passives;
};

/// The loadout must name only what the rules have.
DerivedStats derive_stats(const Ruleset& rules, const Loadout& loadout);

/// `fraction` is the sum of the unit's move speed fractions.
inline Amount move_speed(const DerivedStats& unit, Amount fraction) {
    const Amount capped = std::min((one + fraction) * unit.speed, unit.max_speed);
    return std::max({capped, unit.min_speed, zero});
}

inline Amount attack_speed(const DerivedStats& unit, const StatSheet& auras) {
    constexpr Amount slowest = Amount::millionths(-900'000);
    constexpr Amount fastest = Amount::whole(4);
    return one + std::clamp(unit.attack_speed_bonus + auras[Stat::attack_speed], slowest, fastest);
}

inline Amount armor(const DerivedStats& unit, const StatSheet& auras) {
    return unit.armor + auras[Stat::armor];
}

/// When max mana changes, the current mana keeps its share. A share of 0 is 0.
inline Amount rescaled_mana(Amount mana, Amount old_maximum, Amount new_maximum) {
    return old_maximum ? mana.scaled(new_maximum, old_maximum) : zero;
}

/// The same for life, except that rounding never kills.
inline Amount rescaled_life(Amount life, Amount old_maximum, Amount new_maximum) {
    return life ? std::max(life.scaled(new_maximum, old_maximum), Amount::from_raw(1)) : zero;
}

/// The mana of a unit that is spawned without a value for it.
inline Amount starting_mana(const DerivedStats& unit) {
    return std::clamp(unit.type->start_mana, zero, unit.max_mana);
}

}  // namespace aurasim

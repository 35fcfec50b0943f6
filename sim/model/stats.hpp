#pragma once

#include <vector>

#include "sim/model/abilities.hpp"
#include "sim/model/daylight.hpp"
#include "sim/model/regeneration.hpp"
#include "sim/model/stacking.hpp"
#include "sim/model/weapons.hpp"

/// A unit's numbers: those that follow from what it is and owns, and those that auras then change.
namespace aurasim {

/// All that follows from a Loadout and its owner's research. Scenery has only the defaults.
struct DerivedStats {
    const UnitType* type = nullptr;  ///< Null for scenery.
    Nature nature = 0;               ///< Leaves out invulnerability that a command gave.
    std::int32_t edge = 0;           ///< See Ruleset::edge_of().
    Statuses statuses = 0;           ///< From its passives and its timed buffs.
    std::int32_t collision = 0;
    Amount max_life, max_mana;
    Amount speed, min_speed, max_speed;
    OwnRegeneration regeneration;
    ByDaylight<Bases> bases;
    std::vector<AuraId> auras;         ///< Those that it gives: ascending, without repeats.
    std::vector<AuraId> sources;       ///< See source_auras().
    std::vector<AuraId> locked_auras;  ///< Those that it owns, but whose requirements are not met.
    Amount armor;
    Amount agility_attack_speed, slowest_attack;
    StatSheet bonuses;  ///< From passives and research. They add to what auras and timed buffs give.
    Amount strength, intelligence;
    Passives passives;
    std::vector<AbilityCopy> abilities;  ///< All that it owns, working or not, sorted by alias.
    std::vector<AbilityCopy> flames;     ///< Those that work, strongest first.
    std::vector<AbilityCopy> pulses;     ///< Its other working pulses, in the order in which they act.
    std::vector<const Ability*>
        ignored;                      ///< Those that the simulation leaves out, each once. See coverage.hpp.
    std::vector<AbilityCopy> riders;  ///< Those that ride on its blows, in the order in which they act.
    std::vector<ArmedWeapon> weapons;

    [[nodiscard]] bool is(Statuses any_of) const { return (statuses & any_of) != 0; }

    /// The first weapon that can strike such a unit; null if none can.
    [[nodiscard]] const ArmedWeapon* weapon_against(Nature its_nature, Statuses its_statuses) const {
        for (const ArmedWeapon& weapon : weapons) {
            if (weapon.admits(its_nature, its_statuses)) return &weapon;
        }
        return nullptr;
    }
};

/// The loadout must name only what the rules have. `statuses` are those that timed buffs give the unit.
DerivedStats derive_stats(const Ruleset& rules, const Loadout& loadout, const Research& research = {},
                          Statuses statuses = 0, Amount handicap = one);

/// The copy of an alias that `cast` and `toggle` would name; null if the unit has none. It may not work.
const AbilityCopy* find_named_ability(const DerivedStats& unit, Rawcode alias);

/// The spell that an alias which is switched on casts. Null for a flame, and while the unit cannot cast it.
const AbilityCopy* find_autocast(const DerivedStats& unit, Rawcode alias);

/// The copy that `use_item` would cast: the first working spell in the item's own list. Null if there is
/// none.
const AbilityCopy* find_item_spell(const DerivedStats& unit, const Item& item);

/// `fraction` is the sum of the unit's move speed fractions.
inline Amount move_speed(const DerivedStats& unit, Amount fraction) {
    const Amount capped = std::min((one + fraction) * unit.speed, unit.max_speed);
    return std::max({capped, unit.min_speed, zero});
}

/// `fraction` is the sum over auras, timed buffs, passives and research.
inline Amount attack_speed(const DerivedStats& unit, Amount fraction) {
    constexpr Amount fastest = Amount::whole(4);
    return one + std::min(std::max(unit.agility_attack_speed + fraction, unit.slowest_attack), fastest);
}

/// `bonuses` holds the same sums.
inline Amount armor(const DerivedStats& unit, const StatSheet& bonuses) {
    return unit.armor + bonuses[Stat::armor];
}

/// When max mana changes, the current mana keeps its share. A share of 0 is 0.
inline Amount rescaled_mana(Amount mana, Amount old_maximum, Amount new_maximum) {
    return old_maximum ? mana.scaled(new_maximum, old_maximum) : zero;
}

/// The same for life, except that it never kills.
inline Amount rescaled_life(Amount life, Amount old_maximum, Amount new_maximum,
                            const Corrections& corrections) {
    return life ? std::max(life.scaled(new_maximum, old_maximum), corrections.least_life) : zero;
}

/// The mana of a unit that is spawned without a value for it.
inline Amount starting_mana(const DerivedStats& unit, const Ruleset& rules) {
    const bool heroes_are_full =
        rules.corrections().heroes_have_full_mana || rules.switches().heroes_start_full;
    if (heroes_are_full && unit.type->is_hero()) return unit.max_mana;
    return std::clamp(unit.type->start_mana, zero, unit.max_mana);
}

}  // namespace aurasim

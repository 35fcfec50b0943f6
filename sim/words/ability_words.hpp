#pragma once

#include <string>

#include "sim/model/abilities.hpp"

namespace aurasim {

/// Spells, pulses, books and upgrades in words, for `audit` and the catalog.

/// "an aura of the Devotion family", "a spell (Heal)", "a spellbook". Empty for a code that is not simulated.
std::string describe_kind(Rawcode code);

/// What one rank of a spell, a pulse or a spellbook does. Empty for any other ability.
std::string describe_activity(const Ruleset& rules, const Ability& ability, int rank);

/// One outcome of an ability that works, such as "+2 armor for 30 s".
std::string describe_outcome(const Ruleset& rules, const AbilityCopy& ability, const part::Outcome& outcome);

/// "max life: 100 at level 1, and 50 more for each further level".
std::string describe_upgrade_effect(const Upgrade& upgrade, const UpgradeEffect& effect);

/// "foes", "friends and foes". Empty for the side that the mask decides.
std::string_view describe_side(part::Side side);

/// "12 to 14 normal damage every 1.35 s, within 90 (normal), to ground, structure".
std::string describe_weapon(const WeaponType& weapon);

}  // namespace aurasim

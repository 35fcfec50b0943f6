#pragma once

#include <string>

#include "sim/rules/ruleset.hpp"

namespace aurasim {

/// Spells, pulses, books and upgrades in words, for `audit` and the catalog.

/// "an aura of the Devotion family", "a spell (Heal)", "a spellbook". Empty for a code that is not simulated.
std::string describe_kind(Rawcode code);

/// What one rank of a spell, a pulse or a spellbook does. Empty for any other ability.
std::string describe_activity(const Ruleset& rules, const Ability& ability, int rank);

/// "max life: 100 at level 1, and 50 more for each further level".
std::string describe_upgrade_effect(const Upgrade& upgrade, const UpgradeEffect& effect);

}  // namespace aurasim

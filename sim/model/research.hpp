#pragma once

#include <span>
#include <vector>

#include "sim/model/values.hpp"
#include "sim/rules/upgrade_effects.hpp"

/// What a player's upgrades do for its units.
namespace aurasim {

/// One player's levels, sorted by upgrade. An upgrade at level 0 is left out.
using Research = std::vector<UpgradeLevel>;

int level_of(std::span<const UpgradeLevel> research, Rawcode upgrade);
void set_level(Research& research, Rawcode upgrade, int level);

/// An upgrade's effects act only on the types that list it.
bool lists_upgrade(const UnitType& type, Rawcode upgrade);

/// Whether the upgrade can change a unit of this type: the type lists it, or some ability requires it.
bool matters_to(const Ruleset& rules, const UnitType& type, Rawcode upgrade);

/// Adds what one upgrade at one level gives to a unit's own numbers.
void add_upgrade(UpgradeBonuses& bonuses, const Upgrade& upgrade, int level, const UnitType& type);

/// The next three count only the upgrades that the type lists.
UpgradeBonuses upgrade_bonuses(const Ruleset& rules, const UnitType& type, const Research& research);

/// The rank of a copy of an ability once research has raised it.
int researched_rank(const Ruleset& rules, const UnitType& type, const Research& research,
                    const Ability& ability, int rank);

/// What research adds to DataA of an aura. Of several such effects, only the greatest counts.
Amount aura_boost(const Ruleset& rules, const UnitType& type, const Research& research, Rawcode aura);

/// The first requirement of an ability that the player lacks; null if the ability works.
const UpgradeLevel* unmet_requirement(const Ability& ability, const Research& research);

}  // namespace aurasim

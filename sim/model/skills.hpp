#pragma once

#include <string>

#include "sim/model/values.hpp"

namespace aurasim {

/// The hero level that a rank of a skill needs.
std::int64_t level_for_rank(const Ruleset& rules, const Ability& skill, int rank);

/// Why a hero cannot learn the next rank of one of its skills, as the end of a sentence about the hero. Empty
/// if it can. A hero has one skill point for each level. Only a player's `learn` is held to this.
std::string why_hero_cannot_learn(const Ruleset& rules, const Loadout& hero, Rawcode skill);

}  // namespace aurasim

#pragma once

#include <string_view>

#include "sim/rules/game_data.hpp"

namespace aurasim {

/// Applies `ID.Column=VALUE`. Throws InputError if there is no such object or column; warns if no rule
/// reads that column.
void apply_override(GameData& data, std::string_view assignment, Warnings& warnings);

/// Warns if an override, once all are applied, is for a rank that its ability lacks.
void check_override_rank(const GameData& data, std::string_view assignment, Warnings& warnings);

/// The ids of all units, items, abilities, buffs and upgrades, for suggestions.
std::vector<std::string> all_object_ids(const GameData& data);

}  // namespace aurasim

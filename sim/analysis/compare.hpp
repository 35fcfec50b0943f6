#pragma once

#include "sim/load/game.hpp"

namespace aurasim {

/// One value that differs between two games. A side that lacks the value is empty. For an object that only
/// one side has, `field` is `id`.
struct DataChange {
    /// In the order in which they are shown.
    enum class Group : std::uint8_t { auras, regeneration, abilities, items, upgrades, units, constants };

    Group group = Group::auras;
    Rawcode id;
    std::string name;
    std::string field;
    std::string old_value, new_value;
};

std::string_view name_of(DataChange::Group group);

/// What differs in the values that the rules read, by group and then by id. Names and art are no such values,
/// and neither is the way in which a number or a list is written.
std::vector<DataChange> compare_games(const Game& old_game, const Game& new_game);

}  // namespace aurasim

#pragma once

#include "sim/data/game_data.hpp"
#include "sim/rules/definitions.hpp"

#include <functional>

/// Reads what fights need of the game data. Each function throws InputError.
namespace aurasim {

/// Sets the type's weapons, its defense and its primary attribute. `read_mask` turns a list of targets into
/// bits.
void read_weapons(const GameData& data, UnitType& type, const std::function<Traits(const Field&)>& read_mask);

/// The speed of the missile of a unit's first or second weapon. A profile that lists one speed has it for
/// both.
Field missile_speed_of(const GameData& data, Rawcode unit, std::size_t weapon);

DamageTable read_damage_table(const GameData& data);

}  // namespace aurasim

#pragma once

#include "sim/data/game_data.hpp"
#include "sim/rules/definitions.hpp"

namespace aurasim {

/// Parses everything that the simulation reads, so that no tick has to. Throws InputError.
Definitions compile_definitions(const GameData& data, const Switches& switches, Warnings& warnings);

}  // namespace aurasim

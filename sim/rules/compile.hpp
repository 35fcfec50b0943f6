#pragma once

#include "sim/rules/definitions.hpp"
#include "sim/rules/game_data.hpp"

namespace aurasim {

/// Parses everything that the simulation reads, so that no tick has to. Throws InputError.
Definitions compile_definitions(const GameData& data, const Switches& switches, Warnings& warnings);

}  // namespace aurasim

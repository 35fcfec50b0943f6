#pragma once

#include "sim/formats/source.hpp"
#include "sim/load/game.hpp"
#include "tests/support/data/map_builder.hpp"

namespace aurasim::test {

/// A small library in place of the game's Common.j and Blizzard.j.
Files script_library();

/// sample_map() with this script, on the demo data and script_library().
Game scripted_game(const std::string& script, const std::string& file = "war3map.j", std::uint64_t seed = 0);

}  // namespace aurasim::test

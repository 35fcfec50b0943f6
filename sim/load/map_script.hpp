#pragma once

#include "sim/formats/data_stack.hpp"
#include "sim/load/game.hpp"

namespace aurasim {

/// Replaces the editor's units and alliances in `world` by what the map's script makes. If the script cannot
/// be run, it leaves them, and says why in MapScript::why_not. Throws InputError for a script that passes a
/// limit.
void run_map_script(MapWorld& world, const Game& game, DataStack& stack, Warnings& warnings);

}  // namespace aurasim

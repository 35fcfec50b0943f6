#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Sets a player's level of an upgrade, and derives the stats of its units again, living or dead.
void set_research(WorldState& state, int player, UpgradeLevel researched);

}  // namespace aurasim

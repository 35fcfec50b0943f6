#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Sets a player's level of an upgrade, and derives the stats of its units again, living or dead.
void set_research(WorldState& state, int player, UpgradeLevel researched);

/// The same for its handicap.
void set_handicap(WorldState& state, int player, Amount share);

}  // namespace aurasim

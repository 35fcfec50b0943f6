#pragma once

#include "sim/world/state/world_state.hpp"

/// Says what a command will cost before it runs, so that a server can refuse it.
namespace aurasim {

/// Whether the cost of this kind of command can grow with the world.
bool can_be_costly(const Command& command);

/// Counts the units or the ground that a command would touch. It changes only the world's caches.
WorkEstimate estimate_work(WorldState& state, const Command& command);

}  // namespace aurasim

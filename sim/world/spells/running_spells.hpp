#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Plays the waves of channels and storms, the jumps of chains and the sweeps that are due in this tick, in
/// the order of their casts. It drops those that are over.
void run_spells(WorldState& state);

}  // namespace aurasim

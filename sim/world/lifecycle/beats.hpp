#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Gives and takes the life and the mana that the unit's timed buffs have due in this tick, in the order of
/// the buffs.
void play_due_beats(WorldState& state, Slot slot);

}  // namespace aurasim

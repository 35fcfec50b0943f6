#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

/// The life and mana that timed buffs give or take once a second.
namespace aurasim {

/// Plays the beat of the unit's timed buff with this key, if it is due.
void play_due_beat(WorldState& state, Slot slot, std::pair<Rawcode, Rawcode> key);

/// The same for all of its buffs, in their order.
void play_due_beats(WorldState& state, Slot slot);

}  // namespace aurasim

#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Gives and ends timed buffs. Unlike an aura's buff, one counts at once and has its events at once.

/// It takes over from the unit's buff of the same code and buff id, if there is one, and then has no event
/// and returns false.
bool give_timed_buff(WorldState& state, Slot slot, TimedBuff buff);

[[nodiscard]] bool holds_timed_buff(const WorldState& state, Slot slot, Rawcode code, Rawcode buff);

/// Ends those whose last tick is `tick` or earlier. With `never` it ends them all.
void end_timed_buffs(WorldState& state, Slot slot, Tick tick);
void end_fragile_buffs(WorldState& state, Slot slot);

}  // namespace aurasim

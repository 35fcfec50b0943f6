#pragma once

#include "sim/world/state/world_state.hpp"

#include <functional>

/// Gives and ends timed buffs. Unlike an aura's buff, one counts at once and has its events at once. Any
/// function here may change the unit's stats, so hold no reference to those across it.
namespace aurasim {

/// It takes over from the unit's buff of the same code and buff id, if there is one, and then has no event.
void give_timed_buff(WorldState& state, Slot slot, TimedBuff buff);

/// Null if the unit holds none such.
[[nodiscard]] const TimedBuff* find_timed_buff(const WorldState& state, Slot slot, Rawcode code,
                                               Rawcode buff);

/// Ends the buffs that pass the test, and returns how many of them had a buff id.
int end_buffs_if(WorldState& state, Slot slot, const std::function<bool(const TimedBuff&)>& ends);

/// Ends those whose last tick is `tick` or earlier. With `never` it ends them all.
void end_timed_buffs(WorldState& state, Slot slot, Tick tick);
void end_fragile_buffs(WorldState& state, Slot slot);
void end_buffs_with(WorldState& state, Slot slot, Statuses any_of);
void dispel(WorldState& state, Slot slot);

/// Switches off each Switched ability that the unit has lost, or that no longer works.
void end_lost_switches(WorldState& state, Slot slot);

/// Works out the buffs that change with time for the next tick, and ends those that last until life is full.
void update_changing_buffs(WorldState& state, Slot slot);

}  // namespace aurasim

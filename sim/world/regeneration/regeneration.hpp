#pragma once

#include "sim/world/regeneration/pools.hpp"

/// The regeneration step, and the rates that it runs on. The formulas, with the gate on natural regeneration,
/// are in sim/model/regeneration.hpp.
///
/// Pools are computed when they are read, so the step only counts one more tick. A drain is different: its
/// victim must die in the right tick, whether or not anyone looks. Each refresh therefore lists the units
/// that could run out of life before their next one, and the step checks just those.
namespace aurasim {

/// Derives a unit's rates again. Call it after a change to its stats, its auras, its timed buffs or the
/// blight under it.
void update_rates(WorldState& state, Slot slot);

/// The same, but it writes only the unit itself, so worker threads can call it. If it returns true the unit
/// is draining, and the caller must later call watch_for_death() on one thread.
bool update_own_rates(WorldState& state, Slot slot);

/// Lists a unit in `may_die_soon` if a drain could kill it before its next refresh. Its pools must be caught
/// up.
void watch_for_death(WorldState& state, Slot slot);

/// Plays one tick of regeneration. Replaces `drained` with the units whose life has run out, by ascending
/// id. The caller kills them.
void regenerate(WorldState& state, std::vector<UnitRef>& drained);

}  // namespace aurasim

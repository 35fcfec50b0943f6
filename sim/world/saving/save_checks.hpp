#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// A save is input like any other. Each of these throws InputError for what no world could hold.

void check_saved_globals(const WorldState& state, const SavedGlobals& globals);
/// Checks all but its life and mana, whose limits are only known once its stats are derived.
void check_saved_unit(const WorldState& state, const SavedUnit& unit);
void check_saved_pools(const DerivedStats& stats, const SavedUnit& unit);
/// Checks the units against one another, after the last is restored.
void check_restored(const WorldState& state);

}  // namespace aurasim

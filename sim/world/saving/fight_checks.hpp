#pragma once

#include "sim/world/saved_state.hpp"
#include "sim/world/state/world_state.hpp"

/// The part of save_checks.hpp for fights. Each function throws InputError for what no world could hold.
namespace aurasim {

void check_saved_fighting(const WorldState& state, const SavedGlobals& globals);

/// The unit's attack order, channel, rebirth and the statuses of its buffs.
void check_saved_fighter(const WorldState& state, const SavedUnit& unit);

}  // namespace aurasim

#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/state/world_state.hpp"

/// Puts the terms of sim/model/regeneration.hpp into words. The dead and scenery have none.
namespace aurasim {

RegenBreakdown explain_life(const WorldState& state, Slot slot, Viewer viewer);
RegenBreakdown explain_mana(const WorldState& state, Slot slot, Viewer viewer);

}  // namespace aurasim

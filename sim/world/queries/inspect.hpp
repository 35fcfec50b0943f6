#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/state/world_state.hpp"

/// The queries that report what is there, as opposed to why.
namespace aurasim {

UnitGlance glance_at(const WorldState& state, Slot slot);

/// The live grid's lists must be up to date.
UnitState inspect_unit(const WorldState& state, Slot slot);
std::vector<AuraReach> list_reach(const WorldState& state, Slot provider);

/// Empty if the unit is visible, dead or scenery.
std::optional<Invisibility> why_invisible(const WorldState& state, Slot slot);

}  // namespace aurasim

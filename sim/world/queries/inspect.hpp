#pragma once

#include <functional>

#include "sim/world/answers.hpp"
#include "sim/world/state/world_state.hpp"

/// The queries that report what is there, as opposed to why.
namespace aurasim {

UnitGlance glance_at(const WorldState& state, Slot slot);

/// For these two the live grid's lists must be up to date.
UnitState inspect_unit(const WorldState& state, Slot slot);
void observe_units(const WorldState& state, std::span<const UnitId> units,
                   const std::function<void(const UnitObservation&)>& visit);

/// Empty if the unit is visible, dead or scenery.
std::optional<Invisibility> why_invisible(const WorldState& state, Slot slot);

}  // namespace aurasim

#pragma once

#include <functional>

#include "sim/world/state/world_state.hpp"

/// Turns a WorldState into the plain values of saved_state.hpp, and back. Derived data is not saved:
/// restoring a unit derives it again.
namespace aurasim {

SavedGlobals save_globals(const WorldState& state);

/// Visits every unit by ascending id.
void save_units(const WorldState& state, const std::function<void(const SavedUnit&)>& visit);

/// A save is input like any other: these throw InputError for what no world could hold.
void restore_globals(WorldState& state, const SavedGlobals& globals);
void restore_unit(WorldState& state, const SavedUnit& unit);

}  // namespace aurasim

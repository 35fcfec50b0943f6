#pragma once

#include "sim/world/systems/core.hpp"

namespace aurasim {

SavedGlobals save_globals(const Core& core);

/// Fills `unit`, whose lists keep their capacity.
void save_unit(const Core& core, Slot slot, SavedUnit& unit);

/// A save is input like any other: these throw InputError for what no world could hold.
void restore_globals(Core& core, const SavedGlobals& globals);
void restore_unit(Core& core, const SavedUnit& unit);
void check_restored(const Core& core);

}  // namespace aurasim

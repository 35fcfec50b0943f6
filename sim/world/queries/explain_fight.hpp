#pragma once

#include "sim/world/queries/sight.hpp"

namespace aurasim {

/// Adds notes on what the unit is doing in a fight, and on what keeps it from acting.
void add_notes_on_fighting(const WorldState& state, Slot slot, Viewer viewer,
                           std::vector<std::string>& notes);

}  // namespace aurasim

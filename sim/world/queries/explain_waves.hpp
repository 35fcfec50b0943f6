#pragma once

#include <string>
#include <vector>

#include "sim/world/queries/sight.hpp"

namespace aurasim {

/// Adds a note for each running spell, such as a Blizzard, whose next wave would reach the unit where it is
/// now.
void add_notes_on_waves(const WorldState& state, Slot slot, const ExplainScope& scope,
                        std::vector<std::string>& notes);

}  // namespace aurasim

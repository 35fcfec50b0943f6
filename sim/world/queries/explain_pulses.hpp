#pragma once

#include <string>
#include <vector>

#include "sim/world/queries/sight.hpp"

namespace aurasim {

/// Adds a note for each flame, tornado, disease and autocast that reaches the unit, and for the mana that its
/// own flame costs. They change life and mana in steps, so the rates and the times of `explain` leave them
/// out.
/// For `only_provider`, it also says why each of its pulses misses the unit.
void add_notes_on_pulses(const WorldState& state, Slot slot, const ExplainScope& scope,
                         std::vector<std::string>& notes);

}  // namespace aurasim

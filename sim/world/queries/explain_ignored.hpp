#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/queries/sight.hpp"

namespace aurasim {

/// Fills the answer's `ignored`: the abilities that are not simulated, of the unit itself and of the living
/// units nearby. With `only_provider` it covers that one at any distance, in place of those nearby.
void list_ignored(const WorldState& state, Slot slot, const ExplainScope& scope, Explanation& answer);

}  // namespace aurasim

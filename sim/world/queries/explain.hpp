#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/queries/sight.hpp"

namespace aurasim {

/// Says why each aura applies to a unit or does not. The aura grid's lists must be up to date.
Explanation explain_unit(const WorldState& state, Slot slot, const ExplainScope& scope);

}  // namespace aurasim

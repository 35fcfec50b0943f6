#pragma once

#include "sim/world/spells/activation.hpp"

namespace aurasim {

/// Lets the row's outcomes act on each of the units. Returns the unit that they summoned, or 0.
UnitId apply_outcomes(WorldState& state, const Activation& use, std::span<const Target> targets);

}  // namespace aurasim

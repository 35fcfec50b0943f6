#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The units for which SpellArea::covers() holds, by ascending id. The result is valid until the next call.
std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area);

}  // namespace aurasim

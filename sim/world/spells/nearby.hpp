#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The units for which SpellArea::covers() holds, by ascending id. The result is valid until the next call.
std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area);

/// At least as many as units_in() would look at. It is much cheaper, since it reads no unit.
std::size_t count_units_near(WorldState& state, const SpellArea& area);

}  // namespace aurasim

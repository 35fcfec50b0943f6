#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The units for which SpellArea::covers() holds, by ascending id. The result is valid until the next call.
std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area);

/// At least as many as units_in() would look at. It is much cheaper, since it reads no unit.
std::size_t count_units_near(WorldState& state, const SpellArea& area, Owners owners = ~Owners{0});

/// The slots of all units of `owners` that may be within `radius` of `centre`, living or corpses. It may hold
/// others, free slots and repeats. The result is valid until the next call of any function here.
std::span<const Slot> candidates_near(WorldState& state, Point centre, Distance radius,
                                      Owners owners = ~Owners{0});

}  // namespace aurasim

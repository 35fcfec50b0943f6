#pragma once

#include "sim/world/picture.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The units, buffs and effects that events would have told of, for snapshots.

void add_to_picture(const WorldState& state, Slot slot, Picture& picture);
Picture picture_of_all(const WorldState& state);

}  // namespace aurasim

#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Brings units to life, for commands and for spells that summon.

/// Whether the world can take one more unit without being given its id.
inline bool has_next_id(const WorldState& state) {
    return state.highest_unit != std::numeric_limits<UnitId>::max();
}

/// The command must have passed its checks. Returns the unit's id.
UnitId spawn_unit(WorldState& state, const command::Spawn& spawn);
void revive_unit(WorldState& state, Slot slot);

}  // namespace aurasim

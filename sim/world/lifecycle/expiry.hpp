#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The expiry step. It revives the units that are reborn, and plays the beats of timed buffs. Then it ends
/// the timed buffs, cooldowns and lifetimes whose last tick this is, and removes dead summons, by ascending
/// id. `due` is scratch space.
void run_expiry(WorldState& state, std::vector<UnitRef>& due);

}  // namespace aurasim

#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The pulse step: the trigger Periodic, and autocasts. The formulas are in sim/model/pulses.hpp.
///
/// The units act one after another by ascending id, because each must see what the earlier ones did. Only
/// those whose timer is due are looked at. `due` is scratch space.
void run_pulses(WorldState& state, std::vector<UnitRef>& due);

/// Switches an autocast, a flame or a shield on or off. Switching one of the last two on takes its Cost.
void switch_ability(WorldState& state, Slot slot, const AbilityCopy& ability, bool on);

}  // namespace aurasim

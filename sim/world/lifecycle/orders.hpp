#pragma once

#include "sim/world/state/world_state.hpp"

/// A unit does one thing at a time: it moves, attacks or channels.
namespace aurasim {

/// Ends whichever of those it does, and leaves it where it is. A swing is lost, and its cooldown stays. The
/// caller then calls unit_changed().
void end_order(WorldState& state, Slot slot);

void end_channel(WorldState& state, Slot slot);

/// The unit's entry in the list of attackers, which it gets if it has none. After editing its order, set
/// Body::has_attack_order.
AttackState& edit_attack(WorldState& state, Slot slot);

/// Takes the unit off that list, if it is on it. Another attacker takes its place.
void drop_attacker(WorldState& state, Slot slot);

}  // namespace aurasim

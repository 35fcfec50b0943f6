#pragma once

#include "sim/world/state/world_state.hpp"

/// The trigger OnDeath, and the outcome Revive.
namespace aurasim {

/// For a unit that has just died: uses its first ability that can bring it back, and returns whether it had
/// one.
bool prepare_rebirth(WorldState& state, Slot slot);

/// Revives a dead unit with the life and the mana that the outcome gives.
void raise_unit(WorldState& state, Slot slot, const part::Revive& outcome, const Rank& rank,
                LifeSource source);

/// Raises the unit if this is the tick of its rebirth.
void finish_rebirth(WorldState& state, Slot slot);

}  // namespace aurasim

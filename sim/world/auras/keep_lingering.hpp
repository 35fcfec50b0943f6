#pragma once

#include "sim/world/state/world_state.hpp"

/// Merges the auras that a refresh has found with those that still linger on the unit, by the rules of
/// sim/model/lingering.hpp.
namespace aurasim {

/// `found` is sorted by group, and so is the result that this appends to `wanted`.
void keep_lingering(const WorldState& state, Slot slot, std::span<const HeldAura> found,
                    std::vector<HeldAura>& wanted);

/// The same for a unit with a LeadRow, in place. It returns false if the result does not fit a row.
bool keep_lingering(const WorldState& state, const Body& body, const LeadRow& held, LeadRow& found);

}  // namespace aurasim

#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Says why each aura applies to a unit or does not. With `only_provider` it covers that provider's auras at
/// any distance, and otherwise those of every provider nearby. The aura grid's lists must be up to date.
Explanation explain_unit(const WorldState& state, Slot slot, std::optional<Slot> only_provider);

}  // namespace aurasim

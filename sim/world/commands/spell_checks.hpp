#pragma once

#include <string>

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The part of why_rejected() for the commands that name a spell. `slot` is a living unit.

std::string check_cast(WorldState& state, Slot slot, const command::Cast& cast);
std::string check_use_item(WorldState& state, Slot slot, const command::UseItem& use);
std::string check_toggle(const WorldState& state, Slot slot, const command::Toggle& toggle);

}  // namespace aurasim

#pragma once

#include "sim/world/commands.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The part of why_rejected() for `attack`. `slot` is a living unit.
std::string check_attack(const WorldState& state, Slot slot, const command::Attack& attack);

}  // namespace aurasim

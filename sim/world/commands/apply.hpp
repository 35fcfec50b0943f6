#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Checks a command and, if it passes, adds it to the tick's hash and executes it.
Outcome apply_command(WorldState& state, const Command& command);

/// Executes a command that has passed its checks. It cannot fail. `subject` is the unit that it names, if
/// any.
void execute(WorldState& state, const Command& command, Slot subject);

}  // namespace aurasim

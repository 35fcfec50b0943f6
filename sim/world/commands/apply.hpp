#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Checks a command and, if it passes, adds it to the tick's hash and executes it.
Outcome apply_command(WorldState& state, const Command& command);

/// Executes a command that has passed its checks. It cannot fail. `subject` is the unit that it names, if
/// any. It adds what came of it to `outcome`.
void execute(WorldState& state, const Command& command, Slot subject, Outcome& outcome);

}  // namespace aurasim

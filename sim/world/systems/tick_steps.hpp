#pragma once

#include "sim/world/systems/workspace.hpp"

/// The steps of a tick, in order.
namespace aurasim {

Outcome apply_command(Core& core, const Command& command);
void move_walkers(Core& core, Workspace& workspace);
void refresh_due_units(Core& core, Workspace& workspace);
void regenerate(Core& core, Workspace& workspace);

}  // namespace aurasim

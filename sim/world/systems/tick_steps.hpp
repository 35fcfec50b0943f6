#pragma once

#include <functional>

#include "sim/world/systems/workspace.hpp"

/// The steps of a tick, in order.
namespace aurasim {

using OnRejection = std::function<void(std::size_t index, std::string reason)>;

Outcome apply_command(Core& core, const Command& command);
void apply_commands(Core& core, Workspace& workspace, std::span<const Command> commands,
                    const OnRejection& on_rejected);

/// The second half of apply_command(), for one that has passed its checks.
void carry_out(Core& core, const Command& command, Slot subject);

void move_walkers(Core& core, Workspace& workspace);
void refresh_due_units(Core& core, Workspace& workspace);
void regenerate(Core& core, Workspace& workspace);

}  // namespace aurasim

#pragma once

#include "sim/world/systems/workspace.hpp"

namespace aurasim {

/// Finishes the refreshes whose Revisions lie in the workspace's shares. Events are the difference between
/// what a unit has and what it should have, so none can be missed or told twice.
void commit_revisions(Core& core, Workspace& workspace);

}  // namespace aurasim

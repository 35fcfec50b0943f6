#pragma once

#include "sim/world/systems/workspace.hpp"

namespace aurasim {

/// Brings the units in `workspace.revisions` to what was derived for them. Events are the difference
/// between what a unit has and what it should have, so none can be missed or told twice.
void commit_revisions(Core& core, Workspace& workspace);

}  // namespace aurasim

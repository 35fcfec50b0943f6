#pragma once

#include "sim/world/systems/workspace.hpp"

namespace aurasim {

/// Gathers the shares' revisions into `workspace.revisions`, by unit id. Storage is mostly in that order
/// already, until units come and go.
void order_revisions(Workspace& workspace, UnitId highest);

}  // namespace aurasim

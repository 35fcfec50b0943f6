#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Whom each aura of a provider reaches, and why it passes over the others in its Area. It leaves out the
/// units that the viewer does not see. The aura grid's lists must be up to date.
std::vector<AuraReach> list_reach(const WorldState& state, Slot provider, Viewer viewer);

}  // namespace aurasim

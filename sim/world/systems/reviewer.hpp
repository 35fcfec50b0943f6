#pragma once

#include "sim/world/systems/workspace.hpp"

namespace aurasim {

/// Takes the speeds of those of a range of walks whose appointment has come, and books their next. It writes
/// nothing that another walker reads, and leaves in the share what would.
void review_due_walks(Core& core, std::size_t begin, std::size_t end, Share& share);

/// Puts a walker on its goal. The caller releases the walk.
EndedWalk arrive(Core& core, Slot slot);

}  // namespace aurasim

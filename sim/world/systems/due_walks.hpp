#pragma once

#include "sim/world/store/grid.hpp"
#include "sim/world/store/walks.hpp"

namespace aurasim {

/// Writes, ascending, the walks in begin..end whose appointment has come or whose zone is disturbed, and
/// returns how many. This is the one pass over all walkers, so it is SIMD.
std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, const grid::Disturbances& disturbances, Tick now, std::vector<WalkId>& due);

/// The instruction sets that this CPU and this build have, best first; each is a Highway target bit.
std::vector<std::int64_t> simd_targets();

/// For tests: uses only that target from now on. 0 restores the best.
void use_simd_target(std::int64_t target);

}  // namespace aurasim

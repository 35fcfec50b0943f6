#pragma once

#include "sim/world/store/walks.hpp"

namespace aurasim {

/// Writes, ascending, the walks in begin..end whose appointment has come, and returns how many. It passes
/// over all walkers in every tick, so it is SIMD.
std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           std::vector<WalkId>& due);

/// The instruction sets that this CPU and this build have, best first; each is a Highway target bit.
std::vector<std::int64_t> simd_targets();

/// For tests: uses only that target from now on. 0 restores the best.
void use_simd_target(std::int64_t target);

}  // namespace aurasim

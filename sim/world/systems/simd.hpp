#pragma once

#include "sim/world/store/coverage.hpp"

/// The scans that pass over far more than they keep. Highway picks the instruction set at run time.
namespace aurasim {

inline constexpr std::size_t most_lanes = 8;

/// Writes, ascending, the walks in begin..end whose appointment has come or whose zone is disturbed, and
/// returns how many.
std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           const Disturbances& disturbances, std::vector<WalkId>& due);

/// A Listing to sift for one recipient.
struct Sieve {
    const std::uint32_t* words = nullptr;
    std::uint32_t size = 0;
    Owners owner = 0;
    Nature nature = 0;
};

/// Writes, in order, each emitter that admits the sieve's owner and nature, and beside it the sieve's
/// number. Returns how many, and may write most_lanes more. `short_lists` is only a hint, and
/// `beacons` are only fetched.
std::size_t sift(std::span<const Sieve> sieves, bool short_lists, const Beacon* beacons, EmitterId* emitters,
                 std::uint32_t* sites);

/// Moves to `kept_emitters` and `kept_sites`, in order, the pairs for which in_range() holds, and returns how
/// many. It may read and write most_lanes more, and those read must be valid pairs.
std::size_t keep_in_range(std::span<const EmitterId> emitters, const std::uint32_t* sites,
                          const Beacon* beacons, const Point* places, EmitterId* kept_emitters,
                          std::uint32_t* kept_sites);

/// The instruction sets that this CPU and this build have, best first; each is a Highway target bit.
std::vector<std::int64_t> simd_targets();

/// For tests: uses only that target from now on. 0 restores the best.
void use_simd_target(std::int64_t target);

}  // namespace aurasim

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

/// One side of scripts/bench-versus. side.cpp is compiled twice, against two versions of the library, so this
/// interface uses nothing of either.
namespace versus {

struct Side {
    /// Plays one tick, and returns the seconds that it took.
    std::function<double()> play_tick;
    std::function<std::uint64_t()> state_hash;
};

/// `shape` is a value of aurasim::test::Shape.
Side make_old(int shape, std::size_t units, unsigned threads);
Side make_new(int shape, std::size_t units, unsigned threads);

}  // namespace versus

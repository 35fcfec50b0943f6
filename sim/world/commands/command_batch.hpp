#pragma once

#include <functional>

#include "sim/base/worker_pool.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Applies many commands, with the same result as applying them one after another.
///
/// Most commands of a battle are `move` and `damage`, and most of those write only their own unit. A long run
/// of them is sorted by PhaseBucket, and threads take a bucket each. The few that would write shared data,
/// such as a killing blow, are postponed, along with all later commands to the same unit. One thread then
/// applies those in their original order.
class CommandBatch {
public:
    using OnRejected = std::function<void(std::size_t index, std::string reason)>;

    explicit CommandBatch(WorkerPool& workers) : workers_(workers), scratch_(workers) {}

    void apply(WorldState& state, std::span<const Command> commands, const OnRejected& on_rejected);

private:
    struct alignas(64) Scratch {
        std::vector<std::size_t> postponed;
    };

    void apply_in_parallel(WorldState& state, std::span<const Command> commands, std::size_t begin,
                           std::size_t end, const OnRejected& on_rejected);

    WorkerPool& workers_;
    PerChunk<Scratch> scratch_;
    std::array<std::vector<std::size_t>, refresh_period> indexes_by_bucket_;
    std::vector<std::size_t> postponed_;
};

}  // namespace aurasim

#pragma once

#include "sim/world/auras/refresh.hpp"
#include "sim/world/commands/command_batch.hpp"
#include "sim/world/fights/attack_step.hpp"
#include "sim/world/movement/movement.hpp"

namespace aurasim {

/// Plays ticks on a WorldState. It owns the threads, and the buffers that the steps reuse. Those hold nothing
/// between ticks, so it is no part of a world's state.
class TickRunner {
public:
    explicit TickRunner(unsigned threads)
        : workers_(threads), commands_(workers_), movement_(workers_), refresh_(workers_) {}

    [[nodiscard]] std::size_t threads() const { return workers_.threads(); }

    /// The first step of a tick.
    void apply(WorldState& state, std::span<const Command> commands,
               const CommandBatch::OnRejected& on_rejected) {
        commands_.apply(state, commands, on_rejected);
    }

    /// All the steps between the commands and the queries.
    void simulate(WorldState& state);

    /// Ends a simulated tick, and moves the clock on.
    static void advance(WorldState& state);

private:
    WorkerPool workers_;
    CommandBatch commands_;
    MovementStep movement_;
    RefreshStep refresh_;
    AttackStep attacks_;
    std::vector<UnitRef> units_;
};

}  // namespace aurasim

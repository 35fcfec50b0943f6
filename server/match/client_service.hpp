#pragma once

#include <optional>

#include "server/match/roster.hpp"
#include "server/match/turn_queue.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/server_limits.hpp"

namespace aurasim {

/// Serves a match's clients in the time between its ticks, and keeps them within the budgets that they share.
///
/// All that a client costs is done in its turns: parsing its requests, answering them, and encoding and
/// writing its output. Turns are given in short slices, and the match can play a tick between any two.
class ClientService {
public:
    ClientService(Loop& loop, const ServerLimits& limits, Metrics& metrics)
        : loop_(loop), limits_(limits), metrics_(metrics) {}

    [[nodiscard]] Roster& roster() { return roster_; }
    [[nodiscard]] const Roster& roster() const { return roster_; }
    void remove(std::uint64_t number);

    void add_turn(const std::shared_ptr<MatchClient>& client, TurnQueue::Position position) {
        turns_.add(client, position);
    }
    [[nodiscard]] bool has_turns() const { return !turns_.empty(); }

    /// Gives turns until `stop`, or until none is wanted. A client whose turn throws is dropped.
    void serve(Time stop);

    /// Shows a simulated tick to every client. If it was `due` at some time, views get only a part of the
    /// time until the next.
    void on_tick(std::optional<Time> due);

    /// Checks each client's timeouts, and the budgets.
    void do_housekeeping(Time now);

private:
    void limit_memory(std::size_t budget);

    Loop& loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    Roster roster_;
    TurnQueue turns_;
};

}  // namespace aurasim

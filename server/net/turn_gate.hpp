#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "server/net/asio.hpp"
#include "server/runtime/clock.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

/// Lets only some threads do one kind of work at a time. With many busy matches, Asio's queue would otherwise
/// fill with that work, and a tick would wait behind it all.
///
/// A task that passes the gate holds a place until it ends. A task cannot be interrupted, so one that takes
/// too long loses its place instead, and the next may pass. Any thread may call the gate.
class TurnGate {
public:
    TurnGate(unsigned places, Duration longest_hold) : places_(places), longest_hold_(longest_hold) {}

    /// Runs `task` on `strand` once a place is free. Tasks are started in order.
    void post(const Strand& strand, Task task);

    /// Frees the places that have been held for too long.
    void free_overdue(Time now);

private:
    void leave(std::uint64_t ticket);
    void admit_waiting();

    std::size_t places_;
    Duration longest_hold_;

    std::mutex mutex_;
    std::uint64_t last_ticket_ = 0;
    std::map<std::uint64_t, Time> held_since_;  // By ticket, so the oldest is first.
    std::deque<std::pair<Strand, Task>> waiting_;
};

}  // namespace aurasim

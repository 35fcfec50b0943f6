#pragma once

#include <deque>
#include <map>

#include "server/match/match_factory.hpp"

namespace aurasim {

/// Stands in for a server's threads inside a host's process. Every loop and queue shares one list of tasks,
/// and those run only in run(), on the caller's thread. It must outlive the loops that it makes.
class InlineScheduler {
public:
    InlineScheduler() = default;
    InlineScheduler(const InlineScheduler&) = delete;
    InlineScheduler& operator=(const InlineScheduler&) = delete;
    ~InlineScheduler() = default;

    Platform platform();

    /// Runs the alarms that are due, and tasks until none is left.
    void run();

    /// Waits for the next alarm, and then runs. False if none is set.
    bool wait_and_run();

    /// Drops all tasks and alarms, and with them what they keep alive.
    void clear();

private:
    class InlineLoop;
    using AlarmKey = std::pair<Time, std::uint64_t>;

    std::deque<Task> tasks_;
    std::map<AlarmKey, Task> alarms_;
    std::uint64_t last_alarm_ = 0;
};

}  // namespace aurasim

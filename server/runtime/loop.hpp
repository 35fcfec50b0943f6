#pragma once

#include "server/runtime/clock.hpp"
#include "server/runtime/task.hpp"

namespace aurasim {

/// A clock, and a place where tasks run one at a time. A match and its sessions share one, and so need no
/// locks. Tests supply one whose time they control.
class Loop {
public:
    Loop() = default;
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    virtual ~Loop() = default;

    /// Any thread may call these two.
    [[nodiscard]] virtual Time now() const = 0;
    virtual void post(Task task) = 0;

    /// Posts work for clients. All loops together run only a few such tasks at a time, so that a thread is
    /// always free for a tick.
    virtual void post_in_turn(Task task) = 0;

    /// Posts the ticks of a match that is behind. All such matches share a few threads, so that they cannot
    /// keep the others waiting.
    virtual void post_behind(Task task) { post(std::move(task)); }

    /// Runs `task` at `when`. A loop has one alarm, so this cancels the one before. An empty task only
    /// cancels.
    virtual void set_alarm(Time when, Task task) = 0;
};

}  // namespace aurasim

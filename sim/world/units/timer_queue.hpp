#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "sim/base/tick.hpp"

namespace aurasim {

/// Says whose timers are due in a tick, without looking at the others.
///
/// Each id has at most one timer. The timers lie in a heap, from which only the earliest can be taken. So a
/// timer that is moved or cancelled leaves its old entry behind, and that is skipped when it comes up.
class TimerQueue {
public:
    using Id = std::uint32_t;

    /// Sets the timer, unless it is already set for an earlier tick. `never` sets nothing.
    void set_no_later_than(Id id, Tick tick);
    void cancel(Id id);

    /// Takes the timers that are due by `now`, and visits their ids in no particular order.
    template <class Visit>
    void take_due(Tick now, Visit visit) {
        while (!heap_.empty() && heap_.top().first <= now) {
            const auto [tick, id] = heap_.top();
            heap_.pop();
            if (ticks_[id] != tick) continue;
            ticks_[id] = never;
            visit(id);
        }
    }

private:
    using Entry = std::pair<Tick, Id>;

    void drop_old_entries();

    std::vector<Tick> ticks_;  // By id.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> heap_;
};

}  // namespace aurasim

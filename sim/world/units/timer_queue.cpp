#include "sim/world/units/timer_queue.hpp"

namespace aurasim {

void TimerQueue::set_no_later_than(Id id, Tick tick) {
    if (id >= ticks_.size()) ticks_.resize(id + std::size_t{1}, never);
    if (tick >= ticks_[id]) return;
    ticks_[id] = tick;
    heap_.emplace(tick, id);
    constexpr std::size_t few = 64;
    if (heap_.size() > 2 * ticks_.size() + few) drop_old_entries();
}

void TimerQueue::cancel(Id id) {
    if (id < ticks_.size()) ticks_[id] = never;
}

void TimerQueue::drop_old_entries() {
    heap_ = {};
    for (Id id = 0; id < ticks_.size(); ++id) {
        if (ticks_[id] != never) heap_.emplace(ticks_[id], id);
    }
}

}  // namespace aurasim

#include "server/net/turn_gate.hpp"

#include "server/net/loop_threads.hpp"

namespace aurasim {

void TurnGate::post(const Strand& strand, Task task) {
    const std::scoped_lock lock(mutex_);
    waiting_.emplace_back(strand, std::move(task));
    admit_waiting();
}

void TurnGate::free_overdue(Time now) {
    const std::scoped_lock lock(mutex_);
    while (!held_since_.empty() && now - held_since_.begin()->second > longest_hold_)
        held_since_.erase(held_since_.begin());
    admit_waiting();
}

void TurnGate::leave(std::uint64_t ticket) {
    const std::scoped_lock lock(mutex_);
    held_since_.erase(ticket);
    admit_waiting();
}

void TurnGate::admit_waiting() {
    for (; !waiting_.empty() && held_since_.size() < places_; waiting_.pop_front()) {
        held_since_.emplace(++last_ticket_, std::chrono::steady_clock::now());
        asio::post(waiting_.front().first,
                   [this, ticket = last_ticket_, task = std::move(waiting_.front().second)] {
                       try {
                           LoopThreads::run_watched(task);
                       } catch (...) {
                           leave(ticket);
                           throw;
                       }
                       leave(ticket);
                   });
    }
}

}  // namespace aurasim

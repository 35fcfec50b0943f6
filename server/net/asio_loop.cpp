#include "server/net/asio_loop.hpp"

namespace aurasim {

void TurnGate::post(const Strand& strand, Task task) {
    const std::scoped_lock lock(mutex_);
    if (free_threads_ == 0) {
        waiting_.emplace_back(strand, std::move(task));
        return;
    }
    --free_threads_;
    start(strand, std::move(task));
}

void TurnGate::start(const Strand& strand, Task task) {
    asio::post(strand, [this, task = std::move(task)] {
        try {
            task();
        } catch (...) {
            start_next();
            throw;
        }
        start_next();
    });
}

void TurnGate::start_next() {
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty()) {
        ++free_threads_;
        return;
    }
    start(waiting_.front().first, std::move(waiting_.front().second));
    waiting_.pop_front();
}

void AsioLoop::set_alarm(Time when, Task task) {
    const std::uint64_t alarm = ++alarms_;
    timer_.expires_at(when);
    if (!task) return;
    // A timer that has already fired cannot be cancelled. So each alarm has a number, and only the newest
    // runs its task.
    timer_.async_wait(
        [self = shared_from_this(), alarm, task = std::move(task)](const ErrorCode& /*cancelled*/) {
            if (alarm == self->alarms_) task();
        });
}

}  // namespace aurasim

#include "server/net/asio_loop.hpp"

namespace aurasim {

void AsioLoop::set_alarm(Time when, Task task) {
    const std::uint64_t alarm = ++alarms_;
    timer_.expires_at(when);
    if (!task) return;
    // A timer that has already fired cannot be cancelled. So each alarm has a number, and only the newest
    // runs its task.
    timer_.async_wait(
        [self = shared_from_this(), alarm, task = std::move(task)](const ErrorCode& /*cancelled*/) {
            if (alarm == self->alarms_) LoopThreads::run_watched(task);
        });
}

}  // namespace aurasim

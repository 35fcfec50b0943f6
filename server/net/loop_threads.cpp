#include "server/net/loop_threads.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

using std::chrono::milliseconds;

constexpr Duration watch_interval = milliseconds(10);
constexpr Duration long_task = milliseconds(25);

/// Points to the `busy_since` of this thread's worker, if it has one.
thread_local std::atomic<Time>* own_busy_since = nullptr;

}  // namespace

// A quarter of the threads never serve clients, and half never catch up, so some are always free for a tick.
LoopThreads::LoopThreads(asio::io_context& context, unsigned count)
    : clients(count - (count + 2) / 4, long_task),
      catching_up((count + 1) / 2, 4 * long_task),
      context_(context),
      count_(count) {}

void LoopThreads::run_watched(const Task& task) {
    if (own_busy_since != nullptr)
        own_busy_since->store(std::chrono::steady_clock::now(), std::memory_order_relaxed);
    task();
    if (own_busy_since != nullptr) own_busy_since->store(Time::max(), std::memory_order_relaxed);
}

void LoopThreads::run() {
    for (; !context_.stopped(); std::this_thread::sleep_for(watch_interval)) {
        const Time now = std::chrono::steady_clock::now();
        replace_stuck_threads(now);
        clients.free_overdue(now);
        catching_up.free_overdue(now);
    }
    for (Worker& worker : workers_) worker.thread.join();
}

void LoopThreads::replace_stuck_threads(Time now) {
    const auto is_free = [&](const Worker& worker) {
        return worker.busy_since.load(std::memory_order_relaxed) > now - long_task;
    };
    for (auto free = static_cast<std::size_t>(std::ranges::count_if(workers_, is_free)); free < count_;
         ++free) {
        Worker& worker = workers_.emplace_back();
        try {
            worker.thread = std::thread([this, &worker] { work(worker); });
        } catch (const std::system_error&) {
            // The system has no thread to spare. The server goes on with those that it has, if it has any.
            workers_.pop_back();
            if (workers_.empty()) throw;
            return;
        }
    }
}

void LoopThreads::work(Worker& worker) {
    own_busy_since = &worker.busy_since;
    // A match guards its own world, so an error that arrives here has cost one connection at most.
    while (!context_.stopped()) {
        try {
            context_.run();
        } catch (const std::exception& error) {
            worker.busy_since = Time::max();
            log::error(fmt::format("an unexpected error: {}; the server goes on", error.what()));
        }
    }
}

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

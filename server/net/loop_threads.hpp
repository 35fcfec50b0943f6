#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "server/net/turn_gate.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

/// The threads that run every match and connection.
///
/// A tick cannot be interrupted, and nobody knows beforehand that it will take seconds. With a fixed pool, a
/// few such ticks would take every thread, and stop all other matches. So a watchdog looks at the threads a
/// hundred times a second, and starts one more for each that is stuck in a long task. The kernel then shares
/// the cores, and prefers the threads that mostly sleep. A match runs on one thread at a time, which bounds
/// their number.
class LoopThreads {
public:
    /// `count` threads are kept free of long tasks.
    LoopThreads(asio::io_context& context, unsigned count);

    [[nodiscard]] asio::io_context& context() const { return context_; }

    /// The gates of Loop::post_in_turn() and Loop::post_behind().
    TurnGate clients;
    TurnGate catching_up;

    /// Runs the context until it is stopped. The calling thread is the watchdog.
    void run();

    /// Runs a task so that the watchdog can see how long it takes.
    static void run_watched(const Task& task);

private:
    struct Worker {
        std::atomic<Time> busy_since = Time::max();
        std::thread thread;
    };

    void replace_stuck_threads(Time now);
    void work(Worker& worker);

    asio::io_context& context_;
    std::size_t count_;
    std::list<Worker> workers_;
};

/// A Loop on an Asio strand. Any thread of the pool can run it, so a slow match occupies one thread and
/// delays no other match.
class AsioLoop final : public Loop, public std::enable_shared_from_this<AsioLoop> {
public:
    explicit AsioLoop(LoopThreads& threads)
        : strand_(asio::make_strand(threads.context())), timer_(strand_), threads_(threads) {}

    [[nodiscard]] const Strand& strand() const { return strand_; }
    [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }
    void post(Task task) override {
        asio::post(strand_, [task = std::move(task)] { LoopThreads::run_watched(task); });
    }
    void post_in_turn(Task task) override { threads_.clients.post(strand_, std::move(task)); }
    void post_behind(Task task) override { threads_.catching_up.post(strand_, std::move(task)); }
    void set_alarm(Time when, Task task) override;

private:
    Strand strand_;
    asio::steady_timer timer_;
    LoopThreads& threads_;
    std::uint64_t alarms_ = 0;
};

}  // namespace aurasim

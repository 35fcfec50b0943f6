#pragma once

#include "server/net/loop_threads.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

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

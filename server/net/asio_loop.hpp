#pragma once

#include <deque>
#include <mutex>

#include "server/net/asio.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

/// Lets only some threads serve clients at a time. With many busy matches, Asio's queue would otherwise fill
/// with their clients' work, and a tick would wait behind it all.
class TurnGate {
public:
    explicit TurnGate(unsigned threads) : free_threads_(threads) {}

    /// Runs `task` on `strand` once a thread is free. Tasks are started in order. Any thread may call it.
    void post(const Strand& strand, Task task);

private:
    void start(const Strand& strand, Task task);
    void start_next();

    std::mutex mutex_;
    unsigned free_threads_;
    std::deque<std::pair<Strand, Task>> waiting_;
};

/// A Loop on an Asio strand. Any thread of the pool can run it, so a slow match occupies one thread and
/// delays no other match.
class AsioLoop final : public Loop, public std::enable_shared_from_this<AsioLoop> {
public:
    AsioLoop(asio::io_context& context, TurnGate& gate)
        : strand_(asio::make_strand(context)), timer_(strand_), gate_(gate) {}

    [[nodiscard]] const Strand& strand() const { return strand_; }
    [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }
    void post(Task task) override { asio::post(strand_, std::move(task)); }
    void post_in_turn(Task task) override { gate_.post(strand_, std::move(task)); }
    void set_alarm(Time when, Task task) override;

private:
    Strand strand_;
    asio::steady_timer timer_;
    TurnGate& gate_;
    std::uint64_t alarms_ = 0;
};

}  // namespace aurasim

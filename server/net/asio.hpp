#pragma once

// Boost 1.74 uses <utility> without including it.
#include <memory>
#include <optional>
#include <utility>
//
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>

#include "server/runtime/loop.hpp"

namespace aurasim {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Strand = asio::strand<asio::io_context::executor_type>;

/// A Loop on an Asio strand. Any thread of the pool can run it, so a slow match occupies one thread and
/// delays no other match.
class AsioLoop final : public Loop, public std::enable_shared_from_this<AsioLoop> {
public:
    explicit AsioLoop(asio::io_context& context) : strand_(asio::make_strand(context)), timer_(strand_) {}

    [[nodiscard]] const Strand& strand() const { return strand_; }
    [[nodiscard]] Time now() const override { return std::chrono::steady_clock::now(); }
    void post(Task task) override { asio::post(strand_, std::move(task)); }

    void set_alarm(Time when, Task task) override {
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

private:
    Strand strand_;
    asio::steady_timer timer_;
    std::uint64_t alarms_ = 0;
};

}  // namespace aurasim

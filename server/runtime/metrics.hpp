#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <string>

#include "server/runtime/clock.hpp"

namespace aurasim {

/// Why the server closed a connection.
enum class DropReason : std::uint8_t {
    malformed,
    oversized,
    protocol,
    unauthenticated,
    no_such_match,
    hello_timeout,
    idle,
    too_slow,
    view_too_wide,
    too_many_connections,
    foreign_page,
    handshake,
    over_memory,
    match_stopped,
    internal_error,
    count
};

std::string_view name_of(DropReason reason);

/// The server's counters and gauges. Any thread may update them.
struct Metrics {
    using Counter = std::atomic<std::uint64_t>;
    using Gauge = std::atomic<std::int64_t>;

    static constexpr auto tick_buckets_s =
        std::to_array({1e-5, 1e-4, 5e-4, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0});

    std::array<Counter, tick_buckets_s.size() + 1> ticks{};
    Counter tick_nanoseconds = 0;
    Counter overruns = 0;
    Counter requests = 0;
    Counter throttled = 0;
    Counter frames = 0;
    Counter resyncs = 0;
    Counter bytes_sent = 0;
    Counter bytes_received = 0;
    Counter accept_failures = 0;
    Counter storage_failures = 0;
    std::array<Counter, static_cast<std::size_t>(DropReason::count)> drops{};
    Gauge clients = 0;
    Gauge matches = 0;
    Gauge stopped_matches = 0;
    Gauge units = 0;
    Gauge effects = 0;

    void count_tick(Duration took);

    /// Counts a late tick. `match_total` is how many that match has had.
    void count_overrun(const std::string& match, std::uint64_t match_total);

    /// Counts a dropped connection, and logs why.
    void count_drop(DropReason reason, std::string_view peer, std::string_view message);

    /// All metrics, in Prometheus's text format.
    [[nodiscard]] std::string text() const;

private:
    /// Only the matches that overran last have a series of their own, which bounds the number of series.
    static constexpr std::size_t named_matches = 20;

    mutable std::mutex mutex_;
    std::deque<std::pair<std::string, std::uint64_t>> overruns_by_match_;  // The latest first.
};

}  // namespace aurasim

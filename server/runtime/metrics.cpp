#include "server/runtime/metrics.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "server/runtime/log.hpp"
#include "server/runtime/pin.hpp"

namespace aurasim {
namespace {

std::uint64_t resident_bytes() {
    std::uint64_t size = 0;
    std::uint64_t resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::string_view name_of(DropReason reason) {
    constexpr std::array<std::string_view, static_cast<std::size_t>(DropReason::count)> names{
        "malformed",     "oversized", "protocol",    "unauthenticated", "no_such_match",
        "hello_timeout", "idle",      "too_slow",    "view_too_wide",   "too_many_connections",
        "foreign_page",  "handshake", "over_memory", "match_stopped",   "internal_error"};
    return names.at(static_cast<std::size_t>(reason));
}

void Metrics::count_tick(Duration took) {
    ++ticks.at(static_cast<std::size_t>(std::ranges::lower_bound(tick_buckets_s, in_seconds(took)) -
                                        tick_buckets_s.begin()));
    tick_nanoseconds += static_cast<std::uint64_t>(std::chrono::nanoseconds(took).count());
}

void Metrics::count_overrun(const std::string& match, std::uint64_t match_total) {
    ++overruns;
    const std::scoped_lock lock(mutex_);
    std::erase_if(overruns_by_match_, [&](const auto& entry) { return entry.first == match; });
    overruns_by_match_.emplace_front(match, match_total);
    if (overruns_by_match_.size() > named_matches) overruns_by_match_.pop_back();
}

void Metrics::count_drop(DropReason reason, std::string_view peer, std::string_view message) {
    ++drops.at(static_cast<std::size_t>(reason));
    log::warning(fmt::format("dropped {} ({}): {}", peer, name_of(reason), message));
}

std::string Metrics::text() const {
    std::string out;
    const auto head = [&](std::string_view name, std::string_view type, std::string_view help) {
        out += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
    };
    const auto single = [&](std::string_view name, std::string_view help, auto value) {
        head(name, name.ends_with("_total") ? "counter" : "gauge", help);
        out += fmt::format("{} {}\n", name, value);
    };

    head("aurasim_tick_seconds", "histogram", "Time to play a tick and queue its frames.");
    std::uint64_t total = 0;
    for (std::size_t bucket = 0; bucket < ticks.size(); ++bucket) {
        total += ticks.at(bucket);
        out += fmt::format(
            "aurasim_tick_seconds_bucket{{le=\"{}\"}} {}\n",
            bucket < tick_buckets_s.size() ? fmt::format("{}", tick_buckets_s.at(bucket)) : "+Inf", total);
    }
    out += fmt::format("aurasim_tick_seconds_sum {}\naurasim_tick_seconds_count {}\n",
                       static_cast<double>(tick_nanoseconds) / 1e9, total);
    head("aurasim_drops_total", "counter", "Connections that the server closed, by reason.");
    for (std::size_t reason = 0; reason < drops.size(); ++reason) {
        out += fmt::format("aurasim_drops_total{{reason=\"{}\"}} {}\n",
                           name_of(static_cast<DropReason>(reason)), drops.at(reason).load());
    }
    single("aurasim_overruns_total", "Ticks that ended after the next was due.", overruns.load());
    head("aurasim_match_overruns_total", "counter", "The same, for each of the matches that overran last.");
    {
        const std::scoped_lock lock(mutex_);
        for (const auto& [match, count] : overruns_by_match_) {
            out += fmt::format("aurasim_match_overruns_total{{match=\"{}\"}} {}\n", match, count);
        }
    }
    single("aurasim_requests_total", "Requests taken.", requests.load());
    single("aurasim_throttled_total", "Times that a client had to wait for its request rate.",
           throttled.load());
    single("aurasim_frames_total", "Frames queued for clients.", frames.load());
    single("aurasim_resyncs_total", "Snapshots sent to clients that fell behind.", resyncs.load());
    single("aurasim_sent_bytes_total", "Bytes of messages sent, with their framing.", bytes_sent.load());
    single("aurasim_received_bytes_total", "Bytes of messages received.", bytes_received.load());
    single("aurasim_accept_failures_total", "Failed accepts, as when file descriptors run out.",
           accept_failures.load());
    single("aurasim_storage_failures_total", "Failed writes to a journal, a recording or a save.",
           storage_failures.load());
    single("aurasim_clients", "Open protocol connections.", clients.load());
    single("aurasim_matches", "Open matches.", matches.load());
    single("aurasim_stopped_matches", "Open matches that an error has stopped.", stopped_matches.load());
    single("aurasim_pinned_bytes", "Memory that is held for clients.", Pin::total());
    single("aurasim_units", "Units in all matches, scenery included.", units.load());
    single("aurasim_effects", "Effects in all matches.", effects.load());
    single("process_cpu_seconds_total", "User and system time.",
           static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    single("process_resident_memory_bytes", "Resident memory.", resident_bytes());
    return out;
}

}  // namespace aurasim

#pragma once

#include <atomic>
#include <mutex>

#include "server/match/match_options.hpp"
#include "server/match/timeline.hpp"
#include "server/runtime/metrics.hpp"

namespace aurasim {

/// How a match ended, from best to worst.
enum class Ending : std::uint8_t {
    clean,
    mismatch,  ///< A hash of its replay differed, or an expectation of its scenario failed.
    failed,    ///< A file could not be read or written, or an error stopped the match.
};

/// Reports on one match: its status, its health, its metrics and its failures. Other threads may not touch a
/// match, so they read the copies that are kept here. Unless noted, call it on the match's loop.
class MatchMonitor {
public:
    MatchMonitor(std::string name, Metrics& metrics, Time now);

    /// Any thread may call these two.
    [[nodiscard]] pb::MatchStatus status() const;
    [[nodiscard]] bool is_healthy(Time now) const;

    /// What the status needs beside the options and the timeline.
    struct Activity {
        bool open = true;
        bool paused = false;
        double speed = 1;
        std::size_t clients = 0;
    };

    /// Updates the status, and this match's part of the server's counts of units and effects.
    void publish(const MatchOptions& options, const Timeline& timeline, Activity activity);

    /// The match has played a tick, or has no tick to play.
    void note_alive(Time now) { alive_at_ = now; }
    void note_tick(Time start, Time end);

    /// The match is at work on its world since then, or with Time::max(), is not. Returns the earlier value.
    Time note_working_since(Time start) { return working_since_.exchange(start, std::memory_order_relaxed); }

    /// Says in the status and the log why the match has paused itself. An empty string takes that back.
    void note_too_slow(const std::string& reason);

    void note_failed_expectation() { has_failed_expectation_ = true; }

    /// Counts a tick that ended after the next was due. It logs at most one a second.
    void note_overrun(Tick tick, Time now, Time next_due);

    /// Each takes the present failure of its kind, or an empty string for none, and logs it if it is new.
    void note_mismatch(const std::string& failure);
    void note_journal_failure(const std::string& failure) { log_if_new(failure, journal_failure_); }
    void note_recording_failure(const std::string& failure);

    /// An unexpected error has stopped the match for good. Its world may be half way through a tick.
    void note_stop(const std::string& failure);
    [[nodiscard]] bool has_stopped() const { return stopped_; }

    /// The answer to a request that a stopped match cannot carry out.
    [[nodiscard]] pb::Response stop_error() const;

    /// A replay cannot be played further, or with an empty string, it can again.
    void note_damage(const std::string& failure);
    [[nodiscard]] bool is_damaged() const { return !damage_.empty(); }

    /// Judged by the failures that were noted last.
    [[nodiscard]] Ending ending() const;

private:
    void log_if_new(const std::string& failure, std::string& last) const;

    std::string name_;
    Metrics& metrics_;
    std::int64_t units_counted_ = 0;
    std::int64_t effects_counted_ = 0;
    std::int64_t stops_counted_ = 0;
    std::uint64_t overruns_ = 0;
    Time overrun_logged_at_;
    std::string damage_;
    std::string mismatch_;
    std::string too_slow_;
    bool has_failed_expectation_ = false;
    std::string journal_failure_;
    std::string recording_failure_;

    std::atomic<bool> stopped_ = false;
    std::atomic<Time> alive_at_;
    std::atomic<Time> working_since_ = Time::max();
    mutable std::mutex status_mutex_;
    pb::MatchStatus status_;
};

}  // namespace aurasim

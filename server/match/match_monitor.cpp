#include "server/match/match_monitor.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "server/wire/responses.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {

MatchMonitor::MatchMonitor(std::string name, Metrics& metrics, Time now)
    : name_(std::move(name)), metrics_(metrics), alive_at_(now) {
    status_.set_match(name_);
}

pb::MatchStatus MatchMonitor::status() const {
    const std::scoped_lock lock(status_mutex_);
    return status_;
}

bool MatchMonitor::is_healthy(Time now) const {
    constexpr Duration unhealthy_after = std::chrono::seconds(5);
    // A restart would mend a stopped match, but is not worth ending all others for, unless it is the default.
    if (stopped_) return name_ != default_match;
    // Nor is it worth it for a match that is only slow, since that one pauses itself.
    constexpr Duration longest_work = std::chrono::minutes(2);
    const Time working_since = working_since_.load();
    if (working_since != Time::max()) return now - working_since < longest_work;
    return now - alive_at_.load() < unhealthy_after;
}

void MatchMonitor::publish(const MatchOptions& options, const Timeline& timeline, Activity activity) {
    const auto count = [&](Metrics::Gauge& gauge, std::int64_t& counted, std::size_t size) {
        const std::int64_t now = activity.open ? static_cast<std::int64_t>(size) : 0;
        if (now != counted) gauge += now - std::exchange(counted, now);
    };
    count(metrics_.units, units_counted_, timeline.world().unit_count());
    count(metrics_.effects, effects_counted_, timeline.world().effect_count());
    count(metrics_.stopped_matches, stops_counted_, stopped_ ? 1 : 0);

    const std::scoped_lock lock(status_mutex_);
    status_.set_tick(timeline.world().tick());
    status_.set_paused(activity.paused);
    status_.set_step(options.step);
    status_.set_speed(activity.speed);
    status_.set_units(static_cast<std::uint32_t>(timeline.world().unit_count()));
    status_.set_clients(static_cast<std::uint32_t>(activity.clients));
    if (options.temporary) status_.set_temporary(true);
    const std::string& recording = timeline.recording().name;
    recording.empty() ? status_.clear_recording() : status_.set_recording(recording);
    if (timeline.playback() == nullptr) return;
    status_.set_replay(true);
    status_.set_first_tick(timeline.playback()->first_tick());
    status_.set_end_tick(timeline.playback()->end_tick());
}

void MatchMonitor::note_tick(Time start, Time end) {
    note_alive(end);
    metrics_.count_tick(end - start);
}

void MatchMonitor::note_overrun(Tick tick, Time now, Time next_due) {
    metrics_.count_overrun(name_, ++overruns_);
    if (now - overrun_logged_at_ < std::chrono::seconds(1)) return;
    overrun_logged_at_ = now;
    log::warning(
        fmt::format("overrun in match {}: tick {} ended {:.0f} ms after the next was due; catching up", name_,
                    tick, 1000 * in_seconds(now - next_due)));
}

void MatchMonitor::log_if_new(const std::string& failure, std::string& last) const {
    if (failure == last) return;
    last = failure;
    if (!failure.empty()) log::error(fmt::format("match {}: {}", name_, failure));
}

void MatchMonitor::note_too_slow(const std::string& reason) {
    if (reason == too_slow_) return;
    log_if_new(reason, too_slow_);
    const std::scoped_lock lock(status_mutex_);
    reason.empty() ? status_.clear_notice() : status_.set_notice(reason);
}

void MatchMonitor::note_mismatch(const std::string& failure) {
    if (failure == mismatch_) return;
    log_if_new(failure, mismatch_);
    const std::scoped_lock lock(status_mutex_);
    status_.set_notice("the replay has parted from its recording: a hash differs");
}

void MatchMonitor::note_recording_failure(const std::string& failure) {
    if (failure == recording_failure_) return;
    if (!failure.empty()) ++metrics_.storage_failures;
    log_if_new(failure, recording_failure_);
    const std::scoped_lock lock(status_mutex_);
    failure.empty() ? status_.clear_recording_failure()
                    : status_.set_recording_failure(valid_utf8(without_path(failure)));
}

void MatchMonitor::note_stop(const std::string& failure) {
    log::error(fmt::format("match {} has stopped: {}", name_, failure));
    stopped_ = true;
    const std::scoped_lock lock(status_mutex_);
    status_.set_failure("an unexpected error: " + valid_utf8(failure));
}

pb::Response MatchMonitor::stop_error() const {
    return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match has stopped after " + status().failure());
}

void MatchMonitor::note_damage(const std::string& failure) {
    log_if_new(failure, damage_);
    // The failure names a path on the server, so only the log gets it.
    const std::scoped_lock lock(status_mutex_);
    failure.empty() ? status_.clear_failure() : status_.set_failure("the recording is damaged here");
}

Ending MatchMonitor::ending() const {
    if (stopped_ || is_damaged() || !journal_failure_.empty() || !recording_failure_.empty())
        return Ending::failed;
    return mismatch_.empty() && !has_failed_expectation_ ? Ending::clean : Ending::mismatch;
}

}  // namespace aurasim

#include "server/match/match.hpp"

#include <fmt/format.h>

#include "server/match/log.hpp"
#include "server/match/session.hpp"

namespace aurasim {
namespace {

using std::chrono::milliseconds;

constexpr Duration chore_interval = milliseconds(500);
constexpr Duration wake_interval = milliseconds(20);

/// How long catching up may keep clients waiting.
constexpr Duration catch_up_slice = milliseconds(20);

constexpr double scans_per_request_rate = 25;

constexpr Duration unhealthy_after = milliseconds(5000);

}  // namespace

std::string objection_to_speed(double speed) {
    if (speed >= limits::least_speed && speed <= limits::most_speed) return {};
    return fmt::format("the speed must be from {} to {}", limits::least_speed, limits::most_speed);
}

Match::Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
             Metrics& metrics)
    : options_(std::move(options)),
      timeline_(std::move(timeline)),
      loop_(std::move(loop)),
      limits_(limits),
      metrics_(metrics),
      feed_(timeline_.world(), limits.resume_ticks, options_.resumed),
      scan_rate_(scans_per_request_rate * limits.request_rate, loop_->now()),
      alive_at_(loop_->now()) {
    timeline_.set_threads(options_.threads);
    status_.set_match(options_.name);
    publish_status();
}

pb::MatchStatus Match::status() const {
    const std::scoped_lock lock(status_mutex_);
    return status_;
}

bool Match::is_healthy() const {
    return loop_->now() - alive_at_.load() < unhealthy_after;
}

void Match::start() {
    pace_.restart(loop_->now(), options_.speed);
    next_chores_ = loop_->now() + chore_interval;
    set_alarm();
}

bool Match::join(const std::shared_ptr<Session>& session) {
    if (!is_open()) return false;
    roster_.add(session->number(), session);
    publish_status();
    return true;
}

void Match::leave(std::uint64_t session) {
    to_wake_.erase(session);
    roster_.remove(session);
    publish_status();
}

void Match::wake_soon(std::shared_ptr<Session> session) {
    const std::uint64_t number = session->number();
    if (to_wake_.emplace(number, std::move(session)).second && to_wake_.size() == 1) set_alarm();
}

void Match::wake_sessions() {
    for (const auto& [number, session] : std::exchange(to_wake_, {})) session->pump();
}

void Match::flush_sessions() {
    roster_.for_each([](Session& session) { session.flush(); });
}

std::size_t Match::view_work() const {
    std::size_t work = 0;
    roster_.for_each([&](const Session& session) { work += session.view_work(); });
    return work;
}

void Match::set_alarm() {
    if (closing_ && closing_->finished) return;
    Time when = next_chores_;
    if (is_running() && !waiting_for_disk_) when = std::min(when, pace_.deadline());
    if (!to_wake_.empty()) when = std::min(when, loop_->now() + wake_interval);
    loop_->set_alarm(when, [self = shared_from_this()] { self->wake(); });
}

void Match::wake() {
    play_due_ticks();
    wake_sessions();
    if (const Time now = loop_->now(); now >= next_chores_) do_chores(now);
    set_alarm();
}

void Match::do_chores(Time now) {
    next_chores_ = now + chore_interval;
    if (!waiting_for_disk_ && !broken_ && (!is_running() || now < pace_.deadline())) alive_at_ = now;
    roster_.for_each([&](Session& session) { session.check_timeouts(now); });
    if (!is_open()) return;
    keep_views_within_budget();
    if (timeline_.journal() != nullptr && !waiting_for_disk_) timeline_.journal()->flush();
    if (timeline_.recorder() == nullptr) return;
    const std::string failure = timeline_.recorder()->failure();
    if (failure != recording_failure_reported_) ++metrics_.storage_failures;
    report_once(failure, recording_failure_reported_);
}

void Match::keep_views_within_budget() {
    // Views grow after they were admitted. The widest go first.
    std::size_t total = view_work();
    if (total <= limits_.view_work) return;
    std::vector<Session*> sessions;
    roster_.for_each([&](Session& session) { sessions.push_back(&session); });
    std::ranges::stable_sort(sessions, std::greater{}, &Session::view_work);
    for (Session* session : sessions) {
        if (total <= limits_.view_work) return;
        total -= session->view_work();
        session->drop(DropReason::view_too_wide, pb::ERROR_CODE_LIMIT,
                      "the subscription has grown, and the match has no time for it; narrow its filter");
    }
}

void Match::play_due_ticks() {
    const auto is_due = [&](Time now) {
        return is_running() && !waiting_for_disk_ && now >= pace_.deadline();
    };
    Time now = loop_->now();
    behind_ = false;
    if (!is_due(now)) return;
    for (const Time stop = now + catch_up_slice; is_due(now) && now < stop;) {
        play_tick();
        pace_.count_tick();
        // Behind by a tick, several frames go out in one write.
        if (!is_due(loop_->now())) flush_sessions();
        now = loop_->now();
        if (pace_.overran(now)) report_overrun(now);
    }
    behind_ = is_due(now);
    if (behind_) flush_sessions();
}

void Match::play_tick() {
    const Time start = loop_->now();
    try {
        timeline_.play([&] {
            feed_.publish(world());
            roster_.for_each([](Session& session) { session.on_tick(); });
        });
    } catch (const InputError& error) {
        log::error(fmt::format("match {} has stopped: {}", name(), error.what()));
        broken_ = true;
    }
    const Time end = loop_->now();
    alive_at_ = end;
    metrics_.count_tick(end - start);
    if (timeline_.playback() != nullptr) report_once(timeline_.playback()->mismatch(), mismatch_reported_);
    if (!at_end()) return publish_status();
    paused_ = true;
    log::info(fmt::format("match {} is at its end, and pauses before tick {}", name(), world().tick()));
    announce_status();
}

void Match::report_overrun(Time now) {
    ++metrics_.overruns;
    if (now - overrun_reported_at_ < std::chrono::seconds(1)) return;
    overrun_reported_at_ = now;
    log::warning(
        fmt::format("overrun in match {}: tick {} ended {:.0f} ms after the next was due; catching up",
                    name(), world().tick() - 1, 1000 * in_seconds(now - pace_.deadline())));
}

void Match::report_once(const std::string& trouble, std::string& reported) const {
    if (trouble == reported) return;
    reported = trouble;
    if (!trouble.empty()) log::error(fmt::format("match {}: {}", name(), trouble));
}

void Match::publish_status() {
    const auto count = [&](Metrics::Gauge& gauge, std::int64_t& counted, std::size_t size) {
        const std::int64_t now = is_open() ? static_cast<std::int64_t>(size) : 0;
        if (now != counted) gauge += now - std::exchange(counted, now);
    };
    count(metrics_.units, units_counted_, world().unit_count());
    count(metrics_.effects, effects_counted_, world().effect_count());

    const std::scoped_lock lock(status_mutex_);
    status_.set_tick(world().tick());
    status_.set_paused(paused_);
    status_.set_step(options_.step);
    status_.set_speed(options_.speed);
    status_.set_units(static_cast<std::uint32_t>(world().unit_count()));
    status_.set_clients(static_cast<std::uint32_t>(roster_.size()));
    if (timeline_.playback() == nullptr) return;
    status_.set_replay(true);
    status_.set_first_tick(timeline_.playback()->first_tick());
    status_.set_end_tick(timeline_.playback()->end_tick());
}

void Match::announce_status() {
    publish_status();
    const pb::MatchStatus current = status();
    roster_.for_each([&](Session& session) { session.on_status(current); });
    flush_sessions();
}

void Match::replace_world() {
    timeline_.set_threads(options_.threads);
    feed_.reset(world());
    pace_.restart(loop_->now(), options_.speed);
    roster_.for_each([](Session& session) { session.on_world_replaced(); });
}

pb::Response Match::control(const pb::Control& request) {
    const auto refuse = [](std::string_view why) { return error_response(pb::ERROR_CODE_INVALID, why); };
    const Playback* playback = timeline_.playback();
    publish_status();
    if (!request.has_paused() && !request.has_speed() && !request.has_seek()) {
        return status_response(status());
    }
    if (!is_open()) return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing");
    if (const std::string objection = objection_to_speed(request.speed());
        request.has_speed() && !objection.empty()) {
        return refuse(objection);
    }
    if (request.has_seek()) {
        if (playback == nullptr) return refuse("only a replay can seek");
        if (request.seek() < playback->first_tick() || request.seek() > playback->end_tick()) {
            return refuse(fmt::format("the recording runs from tick {} to {}", playback->first_tick(),
                                      playback->end_tick()));
        }
        try {
            timeline_.seek(request.seek());
            broken_ = false;
        } catch (const InputError& error) {
            log::error(error.what());
            broken_ = true;
            return refuse("the recording is damaged there");
        }
        replace_world();
    }
    const bool paused = at_end() || (request.has_paused() ? request.paused() : paused_);
    const double speed = request.has_speed() ? request.speed() : options_.speed;
    if (paused != paused_ || speed != options_.speed) pace_.restart(loop_->now(), speed);
    paused_ = paused;
    options_.speed = speed;
    announce_status();
    set_alarm();
    return status_response(status());
}

}  // namespace aurasim

#include "server/match/match.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/match/close_files.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

constexpr Duration housekeeping_interval = std::chrono::milliseconds(500);
constexpr Duration wake_interval = std::chrono::milliseconds(20);

/// How long catching up may keep clients waiting.
constexpr Duration catch_up_slice = std::chrono::milliseconds(20);

/// The shared budget for scans is this many times one client's request rate.
constexpr double scan_budget_in_clients = 25;

}  // namespace

Match::Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
             Metrics& metrics)
    : options_(std::move(options)),
      timeline_(std::move(timeline)),
      loop_(std::move(loop)),
      limits_(limits),
      metrics_(metrics),
      monitor_(options_.name, metrics, loop_->now()),
      commands_(*this, timeline_, *loop_, monitor_, limits, metrics),
      feed_(timeline_.world(), limits.resume_ticks, options_.resumed),
      scan_rate_(scan_budget_in_clients * limits.request_rate, loop_->now()) {
    timeline_.set_threads(options_.threads);
    publish_status();
}

void Match::start() {
    schedule_.restart(loop_->now(), options_.speed);
    next_housekeeping_ = loop_->now() + housekeeping_interval;
    set_alarm();
}

bool Match::join(const std::shared_ptr<MatchClient>& client) {
    if (!is_open()) return false;
    clients_.add(client);
    publish_status();
    return true;
}

void Match::leave(std::uint64_t client_number) {
    clients_.remove(client_number);
    publish_status();
}

void Match::wake_soon(const std::shared_ptr<MatchClient>& client) {
    if (clients_.add_waiting(client)) set_alarm();
}

void Match::set_alarm() {
    if (closing_ && closing_->finished) return;
    Time when = next_housekeeping_;
    if (can_play()) when = std::min(when, schedule_.deadline());
    if (clients_.has_waiting()) when = std::min(when, loop_->now() + wake_interval);
    loop_->set_alarm(when, [self = shared_from_this()] { self->on_alarm(); });
}

void Match::on_alarm() {
    play_due_ticks();
    clients_.pump_waiting();
    if (const Time now = loop_->now(); now >= next_housekeeping_) do_housekeeping(now);
    set_alarm();
}

void Match::do_housekeeping(Time now) {
    next_housekeeping_ = now + housekeeping_interval;
    const bool has_no_tick_due = !is_running() || now < schedule_.deadline();
    if (has_no_tick_due && !commands_.is_waiting_for_disk() && !broken_) monitor_.note_alive(now);
    clients_.for_each([&](MatchClient& client) { client.check_timeouts(now); });
    if (!is_open()) return;
    clients_.enforce_view_budget(limits_.view_work);
    if (timeline_.journal() != nullptr && !commands_.is_waiting_for_disk()) timeline_.journal()->flush();
    if (timeline_.recorder() == nullptr) return;
    const std::string failure = timeline_.recorder()->failure();
    if (failure != monitor_.recording_failure()) ++metrics_.storage_failures;
    monitor_.note_recording_failure(failure);
}

void Match::on_disk_done() {
    // Ticks and steps go before the next batch, or a steady stream of commands would starve them.
    play_due_ticks();
    clients_.pump_waiting();
    commands_.resume();
    set_alarm();
}

void Match::play_due_ticks() {
    const auto is_due = [&](Time now) { return can_play() && now >= schedule_.deadline(); };
    Time now = loop_->now();
    behind_ = false;
    if (!is_due(now)) return;
    for (const Time stop = now + catch_up_slice; is_due(now) && now < stop;) {
        play_tick();
        schedule_.count_tick();
        // If the next tick is already due, the flush waits, so that several frames share one write.
        if (!is_due(loop_->now())) clients_.flush();
        now = loop_->now();
        if (schedule_.overran(now)) monitor_.note_overrun(world().tick() - 1, now, schedule_.deadline());
    }
    behind_ = is_due(now);
    if (behind_) clients_.flush();
}

void Match::play_tick() {
    const Time start = loop_->now();
    try {
        timeline_.play([&] {
            feed_.publish(world());
            clients_.for_each([](MatchClient& client) { client.on_tick(); });
        });
    } catch (const InputError& error) {
        log::error(fmt::format("match {} has stopped: {}", name(), error.what()));
        broken_ = true;
    }
    monitor_.note_tick(start, loop_->now());
    if (timeline_.playback() != nullptr) monitor_.note_mismatch(timeline_.playback()->mismatch());
    if (!at_end()) return publish_status();
    paused_ = true;
    log::info(fmt::format("match {} is at its end, and pauses before tick {}", name(), world().tick()));
    announce_status();
}

void Match::announce_status() {
    publish_status();
    const pb::MatchStatus current = status();
    clients_.for_each([&](MatchClient& client) { client.on_status(current); });
    clients_.flush();
}

void Match::on_world_replaced() {
    timeline_.set_threads(options_.threads);
    feed_.reset(world());
    schedule_.restart(loop_->now(), options_.speed);
    clients_.for_each([](MatchClient& client) { client.on_world_replaced(); });
}

pb::Response Match::control(const pb::Control& request) {
    const auto refuse = [](std::string_view why) { return error_response(pb::ERROR_CODE_INVALID, why); };
    publish_status();
    if (!request.has_paused() && !request.has_speed() && !request.has_seek()) {
        return status_response(status());
    }
    if (!is_open()) return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing");
    if (const std::string problem = validate_speed(request.speed());
        request.has_speed() && !problem.empty()) {
        return refuse(problem);
    }
    if (request.has_seek()) {
        if (const std::string problem = seek(request.seek()); !problem.empty()) return refuse(problem);
    }
    const bool paused = at_end() || (request.has_paused() ? request.paused() : paused_);
    const double speed = request.has_speed() ? request.speed() : options_.speed;
    if (paused != paused_ || speed != options_.speed) schedule_.restart(loop_->now(), speed);
    paused_ = paused;
    options_.speed = speed;
    announce_status();
    set_alarm();
    return status_response(status());
}

std::string Match::seek(Tick tick) {
    const Playback* playback = timeline_.playback();
    if (playback == nullptr) return "only a replay can seek";
    if (tick < playback->first_tick() || tick > playback->end_tick()) {
        return fmt::format("the recording runs from tick {} to {}", playback->first_tick(),
                           playback->end_tick());
    }
    try {
        timeline_.seek(tick);
    } catch (const InputError& error) {
        log::error(error.what());
        broken_ = true;
        return "the recording is damaged there";
    }
    broken_ = false;
    on_world_replaced();
    return {};
}

void Match::restore(const std::shared_ptr<World>& saved, const Reply& reply) {
    if (!is_open()) return reply(error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
    if (timeline_.playback() != nullptr || timeline_.recorder() != nullptr) {
        return reply(error_response(
            pb::ERROR_CODE_INVALID,
            "a match that plays or makes a recording cannot be restored; create a match from the save"));
    }
    if (commands_.is_waiting_for_disk()) {
        return commands_.defer([self = shared_from_this(), saved, reply] { self->restore(saved, reply); });
    }
    const auto adopt = [self = shared_from_this(), saved, reply] {
        self->timeline_.replace(std::move(*saved));
        self->on_world_replaced();
        self->announce_status();
        reply(status_response(self->status()));
    };
    if (timeline_.journal() == nullptr) return adopt();
    commands_.restart_journal(saved, adopt, reply);
}

void Match::close(std::string reason, bool erase, std::function<void(Ending)> done) {
    closing_ = {std::move(reason), erase, std::move(done)};
    finish_closing();
}

void Match::finish_closing() {
    const std::shared_ptr<Match> self = shared_from_this();
    if (commands_.is_waiting_for_disk()) return commands_.defer([self] { self->finish_closing(); });
    commands_.drain();
    // A recording holds whole ticks, so the last commands are lost to it unless their tick is played.
    if (timeline_.recorder() != nullptr && timeline_.has_unplayed_lines() && !at_end()) play_tick();
    publish_status();
    close_files(timeline_, closing_->erase, *loop_, monitor_, [self] { self->dismiss_clients(); });
}

void Match::dismiss_clients() {
    clients_.for_each([&](MatchClient& client) { client.say_goodbye(closing_->reason); });
    clients_.when_empty([self = shared_from_this()] {
        self->closing_->finished = true;
        self->loop_->set_alarm({}, nullptr);
        const Ending ending = self->broken_ ? Ending::failed : self->monitor_.ending();
        std::exchange(self->closing_->done, nullptr)(ending);
    });
}

}  // namespace aurasim

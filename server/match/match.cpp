#include "server/match/match.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

constexpr Duration housekeeping_interval = std::chrono::milliseconds(500);
constexpr Duration wake_interval = std::chrono::milliseconds(20);

/// How long catching up may keep clients waiting, and how long clients may keep a tick waiting.
constexpr Duration catch_up_slice = std::chrono::milliseconds(20);
constexpr Duration serving_slice = std::chrono::milliseconds(2);

}  // namespace

Match::Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
             Metrics& metrics)
    : options_(std::move(options)),
      timeline_(std::move(timeline)),
      loop_(std::move(loop)),
      metrics_(metrics),
      monitor_(options_.name, metrics, loop_->now()),
      commands_(*this, timeline_, *loop_, monitor_, limits, metrics),
      feed_(timeline_.world(), limits.resume_ticks, options_.resumed),
      clients_(*loop_, limits, metrics),
      speed_(options_.resumed_speed.value_or(options_.speed)),
      paused_(options_.paused),
      held_(options_.held) {
    timeline_.set_threads(options_.threads);
    publish_status();
}

void Match::start() {
    schedule_.restart(loop_->now(), speed_);
    next_housekeeping_ = loop_->now() + housekeeping_interval;
    set_alarm();
}

bool Match::guard(const Task& work) {
    if (monitor_.has_stopped()) return false;
    try {
        work();
    } catch (const std::exception& error) {
        monitor_.note_stop(error.what());
        publish_status();
        const Drop cause{DropReason::match_stopped, pb::ERROR_CODE_UNAVAILABLE,
                         monitor_.stop_error().error().message()};
        clients().for_each([&](MatchClient& client) { client.drop(cause); });
    }
    return !monitor_.has_stopped();
}

std::optional<pb::Response> Match::join(const std::shared_ptr<MatchClient>& client) {
    if (!is_open()) return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing");
    if (monitor_.has_stopped()) return monitor_.stop_error();
    clients_.roster().add(client);
    publish_status();
    return std::nullopt;
}

void Match::leave(std::uint64_t client_number) {
    clients_.remove(client_number);
    publish_status();
}

void Match::give_turn(const std::shared_ptr<MatchClient>& client) {
    clients_.add_turn(client);
    serve_soon();
}

void Match::serve_soon() {
    if (!clients_.has_turns() || std::exchange(serving_is_posted_, true)) return;
    loop_->post_in_turn([this, self = shared_from_this()] {
        // A tick that is due goes first. A match that is behind catches up from its alarm instead, and leaves
        // its clients a fifth of the time.
        if (catching_up_ == Duration::zero()) play_due_ticks();
        clients_.serve(loop_->now() + std::max(serving_slice, catching_up_ / 4));
        serving_is_posted_ = false;
        serve_soon();
    });
}

void Match::wake_soon(const std::shared_ptr<MatchClient>& client) {
    if (clients_.roster().add_waiting(client)) set_alarm();
}

void Match::set_alarm() {
    if (closed_) return;
    Time when = next_housekeeping_;
    if (can_play()) when = std::min(when, schedule_.deadline());
    if (clients().has_waiting()) when = std::min(when, loop_->now() + wake_interval);
    loop_->set_alarm(when, [self = shared_from_this()] { self->on_alarm(); });
}

void Match::on_alarm() {
    play_due_ticks();
    clients_.roster().wake_waiting();
    if (const Time now = loop_->now(); now >= next_housekeeping_) do_housekeeping(now);
    set_alarm();
}

void Match::do_housekeeping(Time now) {
    next_housekeeping_ = now + housekeeping_interval;
    const bool has_no_tick_due = !is_running() || now < schedule_.deadline();
    if (has_no_tick_due && !commands_.is_waiting_for_disk() && !monitor_.is_damaged())
        monitor_.note_alive(now);
    feed_.forget_encoded_frames();
    clients_.do_housekeeping(now);
    if (!is_open()) return;
    guard([this] {
        if (timeline_.journal() != nullptr && !commands_.is_waiting_for_disk()) {
            timeline_.rotate_journal();
            timeline_.journal()->flush();
        }
        if (timeline_.recorder() == nullptr) return;
        timeline_.recorder()->flush();
        const std::string failure = timeline_.recorder()->failure();
        if (failure != monitor_.recording_failure()) ++metrics_.storage_failures;
        monitor_.note_recording_failure(failure);
    });
}

void Match::on_disk_done() {
    // Ticks and steps go before the next batch, or a steady stream of commands would starve them.
    play_due_ticks();
    guard([this] { timeline_.rotate_journal(); });
    const bool has_waiting = clients().has_waiting();
    clients_.roster().wake_waiting();
    if (has_waiting && takes_steps()) clients_.serve(loop_->now() + serving_slice);
    commands_.resume();
    set_alarm();
}

void Match::play_due_ticks() {
    const auto is_due = [&](Time now) { return can_play() && now >= schedule_.deadline(); };
    const Time start = loop_->now();
    Time now = start;
    while (is_due(now) && now < start + catch_up_slice) {
        play_tick();
        schedule_.count_tick();
        now = loop_->now();
        if (schedule_.overran(now)) monitor_.note_overrun(world().tick() - 1, now, schedule_.deadline());
    }
    catching_up_ = is_due(now) ? now - start : Duration::zero();
}

void Match::play_tick() {
    const Time start = loop_->now();
    const bool is_sound = guard([this] {
        try {
            timeline_.play([this] {
                feed_.publish(world());
                clients_.on_tick(takes_steps() ? std::nullopt : std::optional(schedule_.deadline()));
            });
        } catch (const InputError& error) {
            if (timeline_.playback() == nullptr) throw;
            monitor_.note_damage(error.what());
        }
    });
    if (!is_sound) return;
    monitor_.note_tick(start, loop_->now());
    if (timeline_.playback() != nullptr) monitor_.note_mismatch(timeline_.playback()->mismatch());
    if (!at_end()) return publish_status();
    paused_ = true;
    log::info(fmt::format("match {} is at its end, and pauses before tick {}", name(), world().tick()));
    announce_status();
}

void Match::publish_status() {
    monitor_.publish(options_, timeline_, {is_open(), paused_ || held_, speed_, clients().size()});
}

void Match::announce_status() {
    publish_status();
    const pb::MatchStatus current = status();
    clients().for_each([&](MatchClient& client) { client.on_status(current); });
}

}  // namespace aurasim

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
      monitor_(options_.name, metrics, loop_->now()),
      commands_(*this, timeline_, *loop_, monitor_, limits, metrics),
      files_(*this, options_, timeline_, *loop_, monitor_, commands_),
      feed_(timeline_.world(), limits, options_.resumed),
      clients_(*loop_, limits, metrics),
      schedule_(options_),
      lag_limit_s_(limits.lag_seconds) {
    timeline_.set_threads(options_.threads);
    publish_status();
}

void Match::start() {
    schedule_.restart(loop_->now());
    next_housekeeping_ = loop_->now() + housekeeping_interval;
    set_alarm();
}

bool Match::guard(const Task& work) {
    if (monitor_.has_stopped()) return false;
    const Time outer = monitor_.note_working_since(loop_->now());
    try {
        work();
    } catch (const std::exception& error) {
        stop(error);
    }
    monitor_.note_working_since(outer);
    return !monitor_.has_stopped();
}

void Match::stop(const std::exception& error) {
    monitor_.note_stop(error.what());
    publish_status();
    const Drop cause{DropReason::match_stopped, pb::ERROR_CODE_UNAVAILABLE,
                     monitor_.stop_error().error().message()};
    clients().for_each([&](MatchClient& client) { client.drop(cause); });
}

std::optional<pb::Response> Match::join(const std::shared_ptr<MatchClient>& client) {
    if (!is_open()) return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing");
    if (monitor_.has_stopped()) return monitor_.stop_error();
    clients_.roster().add(client);
    publish_status();
    has_had_clients_ = true;
    return std::nullopt;
}

void Match::leave(std::uint64_t client_number) {
    clients_.remove(client_number);
    publish_status();
    if (clients().size() == 0 && is_open() && on_deserted_) on_deserted_();
}

void Match::give_turn(const std::shared_ptr<MatchClient>& client, TurnQueue::Position position) {
    clients_.add_turn(client, position);
    serve_soon();
}

void Match::serve_soon() {
    if (!clients_.has_turns() || std::exchange(serving_is_posted_, true)) return;
    Task task = [self = shared_from_this()] { self->serve(); };
    // A match that is behind has a thread already. It must not hold one that serves others while it waits for
    // its ticks.
    is_behind_ ? loop_->post(std::move(task)) : loop_->post_in_turn(std::move(task));
}

void Match::serve() {
    try {
        // A tick that is due goes first. A match that is behind catches up from its alarm instead, and leaves
        // its clients a fifth of the time.
        if (!is_behind_) play_due_ticks();
        clients_.serve(loop_->now() +
                       (is_behind_ ? std::max(serving_slice, time_playing_ / 4) : serving_slice));
    } catch (const std::exception& error) {
        stop(error);
    }
    serving_is_posted_ = false;
    serve_soon();
}

void Match::wake_soon(const std::shared_ptr<MatchClient>& client) {
    if (clients_.roster().add_blocked(client)) set_alarm();
}

void Match::set_alarm() {
    if (closed_) return;
    Time when = next_housekeeping_;
    if (can_play()) when = std::min(when, schedule_.deadline());
    if (clients().has_blocked()) when = std::min(when, loop_->now() + wake_interval);
    loop_->set_alarm(when, [self = shared_from_this()] { self->on_alarm(); });
}

void Match::on_alarm() {
    try {
        play_due_ticks();
        clients_.roster().wake_blocked();
        if (const Time now = loop_->now(); now >= next_housekeeping_) do_housekeeping(now);
    } catch (const std::exception& error) {
        stop(error);
    }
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
        monitor_.note_recording_failure(timeline_.recorder()->failure());
    });
}

void Match::on_disk_done() {
    // Ticks and steps go before the next batch, or a steady stream of commands would starve them.
    play_due_ticks();
    guard([this] { timeline_.rotate_journal(); });
    const bool has_blocked = clients().has_blocked();
    clients_.roster().wake_blocked();
    if (has_blocked && takes_steps()) clients_.serve(loop_->now() + serving_slice);
    commands_.resume();
    set_alarm();
}

void Match::play_due_ticks() {
    if (awaits_catching_up_) return;
    const auto is_due = [&](Time now) { return can_play() && now >= schedule_.deadline(); };
    const Time start = loop_->now();
    Time now = start;
    while (is_due(now) && now < start + catch_up_slice) {
        play_tick();
        const Time began = std::exchange(now, loop_->now());
        schedule_.count_tick(now - began);
        if (schedule_.overran(now) && !options_.guest)
            monitor_.note_overrun(world().tick() - 1, now, schedule_.deadline());
        if (lag_limit_s_ != 0 && in_seconds(schedule_.own_lag()) > lag_limit_s_) pause_as_too_slow();
    }
    is_behind_ = awaits_catching_up_ = is_due(now);
    time_playing_ = now - start;
    if (!is_behind_) return;
    loop_->post_behind([self = shared_from_this()] {
        self->awaits_catching_up_ = false;
        self->on_alarm();
    });
}

void Match::pause_as_too_slow() {
    monitor_.note_too_slow(fmt::format(
        "it was paused before tick {}, since it cannot keep up: its ticks take longer than real time allows, "
        "and have put it {:.0f} s behind. An admin can step it, remove units, or resume it at a lower speed",
        world().tick(), in_seconds(schedule_.own_lag())));
    schedule_.hold();
    announce_status();
}

void Match::play_tick() {
    const Time start = loop_->now();
    const bool is_sound = guard([this] {
        try {
            timeline_.play([this] {
                feed_.publish(world());
                clients_.on_tick(takes_steps() ? std::nullopt : std::optional(schedule_.deadline()));
                feed_.advance_parked_views(world());
            });
        } catch (const InputError& error) {
            if (timeline_.playback() == nullptr) throw;
            monitor_.note_damage(error.what());
        }
    });
    if (!is_sound) return;
    monitor_.note_tick(start, loop_->now());
    if (timeline_.has_failed_expectation()) monitor_.note_failed_expectation();
    if (timeline_.playback() != nullptr) monitor_.note_mismatch(timeline_.playback()->mismatch());
    if (!at_end()) return publish_status();
    schedule_.pause();
    log::info(fmt::format("match {} is at its end, and pauses before tick {}", name(), world().tick()));
    announce_status();
}

void Match::publish_status() {
    monitor_.publish(options_, timeline_,
                     {is_open(), schedule_.stands_still(), schedule_.speed(), clients().size()});
}

void Match::announce_status() {
    publish_status();
    const pb::MatchStatus current = status();
    clients().for_each([&](MatchClient& client) { client.on_status(current); });
}

void Match::when_ready(const Reply& reply, Task retry, const Task& work) {
    if (!is_open()) return reply(error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
    if (commands_.is_waiting_for_disk()) return commands_.defer(std::move(retry));
    if (monitor_.has_stopped()) return reply(monitor_.stop_error());
    work();
}

void Match::release() {
    schedule_.release(loop_->now());
    announce_status();
    set_alarm();
}

void Match::control(const pb::Control& request, const Reply& reply) {
    publish_status();
    if (!request.has_paused() && !request.has_speed() && !request.has_seek())
        return reply(status_response(status()));
    const std::shared_ptr<Match> self = shared_from_this();
    const Task retry = [self, request, reply] { self->control(request, reply); };
    when_ready(reply, retry, [&] {
        std::string problem = request.has_speed() ? validate_speed(request.speed()) : "";
        const bool is_sound = guard([&] {
            if (problem.empty() && request.has_seek()) problem = seek(request.seek());
            if (problem.empty()) change_pace(request);
        });
        if (!is_sound) return reply(monitor_.stop_error());
        if (!problem.empty()) return reply(error_response(pb::ERROR_CODE_INVALID, problem));
        confirm_change(reply);
    });
}

void Match::confirm_change(const Reply& reply) {
    commands_.confirm("the match was changed", [reply, changed = status()](pb::Response response) {
        reply(response.has_ok() ? status_response(changed) : std::move(response));
    });
}

void Match::journal_pace() {
    if (timeline_.journal() == nullptr) return;
    timeline_.journal()->set_pace(
        make_pace(schedule_.is_paused(), schedule_.speed(), options_.speed, files_.journaled_recording()));
}

void Match::change_pace(const pb::Control& request) {
    if (request.paused() || at_end()) {
        schedule_.pause();
    } else if (request.has_paused()) {
        schedule_.resume(loop_->now());
        monitor_.note_too_slow({});
    }
    if (request.has_speed()) schedule_.set_speed(request.speed(), loop_->now());
    journal_pace();
    announce_status();
    set_alarm();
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
        monitor_.note_damage(error.what());
        return "the recording is damaged there";
    }
    monitor_.note_damage({});
    on_world_replaced();
    return {};
}

void Match::on_world_replaced() {
    timeline_.set_threads(options_.threads);
    if (tells_combat_) tell_combat();
    feed_.reset(world());
    schedule_.restart(loop_->now());
    clients().for_each([](MatchClient& client) { client.on_world_replaced(); });
}

void Match::fork(const std::function<void(Timeline::Fork, const MatchOptions&)>& use, const Reply& reply) {
    std::optional<Timeline::Fork> copy;
    if (!guard([&] { copy = timeline_.fork(); })) return reply(monitor_.stop_error());
    use(std::move(copy.value()), {.step = options_.step,
                                  .speed = schedule_.speed(),
                                  .paused = schedule_.stands_still(),
                                  .id = options_.id});
}

void Match::close(const Closing& closing) {
    closing_ = true;
    files_.close(closing.erase, [self = shared_from_this(), closing](const std::string& failure) {
        if (closing.on_files_closed) closing.on_files_closed(failure);
        self->loop_->post([self, closing] { self->dismiss_clients(closing); });
    });
}

void Match::dismiss_clients(const Closing& closing) {
    clients().for_each([&](MatchClient& client) { client.say_goodbye(closing.reason); });
    clients_.roster().when_empty([self = shared_from_this(), done = closing.on_clients_gone] {
        self->closed_ = true;
        self->loop_->set_alarm({}, nullptr);
        done(self->monitor_.ending());
    });
}

}  // namespace aurasim

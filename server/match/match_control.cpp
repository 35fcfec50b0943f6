// The part of Match that carries out what an admin asks of it: control, save, restore and close.
#include <fmt/format.h>

#include <utility>

#include "server/match/close_files.hpp"
#include "server/match/match.hpp"
#include "server/match/save_notice.hpp"

namespace aurasim {

void Match::when_ready(const Reply& reply, Task retry, const Task& work) {
    if (!is_open()) return reply(error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
    if (commands_.is_waiting_for_disk()) return commands_.defer(std::move(retry));
    if (monitor_.has_stopped()) return reply(monitor_.stop_error());
    work();
}

void Match::release() {
    if (!std::exchange(held_, false)) return;
    schedule_.restart(loop_->now(), speed_);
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
        commands_.confirm("the match was changed", [reply, changed = status()](pb::Response response) {
            reply(response.has_ok() ? status_response(changed) : std::move(response));
        });
    });
}

void Match::change_pace(const pb::Control& request) {
    const bool was_running = is_running();
    if (request.has_paused()) {
        paused_ = request.paused();
        held_ = held_ && paused_;
        pause_requests_ += paused_ ? 1 : 0;
    }
    paused_ = paused_ || at_end();
    const double speed = request.has_speed() ? request.speed() : speed_;
    if (!was_running || speed != speed_) schedule_.restart(loop_->now(), speed);
    speed_ = speed;
    if (timeline_.journal() != nullptr)
        timeline_.journal()->set_pace(make_pace(paused_, speed_, options_.speed));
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
    feed_.reset(world());
    schedule_.restart(loop_->now(), speed_);
    clients().for_each([](MatchClient& client) { client.on_world_replaced(); });
}

void Match::save(const std::function<void(Save)>& store, const Reply& reply) {
    if (!guard([&] { store(timeline_.save()); })) reply(monitor_.stop_error());
}

void Match::restore(const std::shared_ptr<Save>& saved, const Reply& reply) {
    if (timeline_.playback() != nullptr || timeline_.recorder() != nullptr) {
        return reply(error_response(
            pb::ERROR_CODE_INVALID,
            "a match that plays or makes a recording cannot be restored; create a match from the save"));
    }
    const std::shared_ptr<Match> self = shared_from_this();
    const Task adopt = [this, self, saved, reply] {
        const std::string notice = save_notice(*saved, *world().rules());
        const bool is_sound = guard([&] {
            timeline_.replace(std::move(*saved));
            on_world_replaced();
            announce_status();
        });
        reply(is_sound ? status_with_notice(status(), notice) : monitor_.stop_error());
    };
    const Task retry = [self, saved, reply] { self->restore(saved, reply); };
    when_ready(reply, retry, [&] {
        timeline_.journal() == nullptr ? adopt() : commands_.restart_journal(saved, adopt, reply);
    });
}

void Match::close(const Closing& closing) {
    closing_ = true;
    finish_closing(closing);
}

void Match::finish_closing(const Closing& closing) {
    const std::shared_ptr<Match> self = shared_from_this();
    if (commands_.is_waiting_for_disk())
        return commands_.defer([self, closing] { self->finish_closing(closing); });
    commands_.drain();
    publish_status();
    close_files(timeline_, closing.erase, *loop_, monitor_, [self, closing](const std::string& failure) {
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

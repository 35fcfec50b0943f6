// The part of Match that copies, replaces and closes its world and its files.
#include "server/match/close_files.hpp"
#include "server/match/match.hpp"
#include "server/match/save_notice.hpp"

namespace aurasim {

void Match::save(const std::function<void(Save)>& store, const Reply& reply) {
    if (!guard([&] { store(timeline_.save()); })) reply(monitor_.stop_error());
}

void Match::transcribe(const std::function<void(pb::Transcript, std::shared_ptr<const Save>)>& use,
                       const Reply& reply) {
    const bool is_sound = guard([&] {
        const Transcript& transcript = timeline_.transcript();
        use(transcript.message(), transcript.takes_commands()
                                      ? transcript.start()
                                      : std::make_shared<const Save>(timeline_.save()));
    });
    if (!is_sound) reply(monitor_.stop_error());
}

void Match::fork(const std::function<void(Timeline::Fork, const MatchOptions&)>& use, const Reply& reply) {
    std::optional<Timeline::Fork> copy;
    if (!guard([&] { copy = timeline_.fork(); })) return reply(monitor_.stop_error());
    use(std::move(copy.value()), {.step = options_.step,
                                  .speed = schedule_.speed(),
                                  .paused = schedule_.stands_still(),
                                  .id = options_.id});
}

std::optional<pb::Response> Match::check_ended(const Recorder* ended) {
    const std::string failure = ended == nullptr ? "" : ended->failure();
    monitor_.note_recording_failure(failure);
    if (failure.empty()) return std::nullopt;
    return error_response(
        pb::ERROR_CODE_STORAGE,
        "it was carried out, but the recording that it ended is not whole: " + without_path(failure));
}

void Match::record(RecordingPlan plan, const Reply& reply) {
    const std::shared_ptr<Match> self = shared_from_this();
    plan.match_id = options_.id;
    const Task retry = [self, plan, reply] { self->record(plan, reply); };
    when_ready(reply, retry, [&] {
        const bool is_sound = guard([&] {
            const std::shared_ptr<const Recorder> ended = timeline_.end_recording();
            if (plan.open) timeline_.start_recording(plan);
            timeline_.after_writes([self, ended, reply] {
                self->loop_->post([self, ended, reply] { self->finish_recording_change(ended, reply); });
            });
        });
        if (!is_sound) reply(monitor_.stop_error());
    });
}

void Match::finish_recording_change(const std::shared_ptr<const Recorder>& ended, const Reply& reply) {
    const Task retry = [self = shared_from_this(), ended, reply] {
        self->finish_recording_change(ended, reply);
    };
    when_ready(reply, retry, [&] {
        std::optional<pb::Response> error = check_ended(ended.get());
        const bool is_sound = guard([&] {
            if (timeline_.recorder() && !timeline_.recorder()->failure().empty()) {
                const std::string failure = timeline_.end_recording()->failure();
                monitor_.note_recording_failure(failure);
                error = error_response(pb::ERROR_CODE_STORAGE,
                                       "the match is not being recorded: " + without_path(failure));
            }
            // Until now, a restart would have gone on with the old recording, and filled in its end.
            journaled_recording_ = timeline_.recording().name;
            journal_pace();
            announce_status();
        });
        if (!is_sound) return reply(monitor_.stop_error());
        error ? reply(std::move(*error)) : confirm_change(reply);
    });
}

// A restore ends the only history from which a restart could fill in a recording. So the old recording is
// written first, then the journal starts anew, and then the next recording begins. All three pass through one
// background queue, and the match takes no command and plays no tick until they are done.
void Match::restore(const std::shared_ptr<Save>& saved, const Reply& reply) {
    if (timeline_.playback() != nullptr)
        return reply(error_response(
            pb::ERROR_CODE_INVALID,
            "a match that plays a recording cannot be restored; seek, or create a match from the save"));
    const Task retry = [self = shared_from_this(), saved, reply] { self->restore(saved, reply); };
    when_ready(reply, retry, [&] {
        const RecordingPlan plan = timeline_.recording();
        std::shared_ptr<const Recorder> ended;
        if (!guard([&] { ended = timeline_.end_recording(); })) return reply(monitor_.stop_error());
        if (timeline_.journal() == nullptr) return adopt(*saved, {}, plan, ended, reply);
        commands_.wait_for_disk(
            [&](Journal::Done done) { timeline_.journal()->restart(saved, std::move(done)); },
            [this, saved, plan, ended, reply](const std::string& failure) {
                adopt(*saved, failure, plan, ended, reply);
            });
    });
}

void Match::adopt(Save& saved, const std::string& journal_failure, const RecordingPlan& plan,
                  const std::shared_ptr<const Recorder>& ended, const Reply& reply) {
    const Journal::Done answer = [this, journal_failure, ended, reply,
                                  notice =
                                      save_notice(saved, *world().rules())](const std::string& /*none*/) {
        std::optional<pb::Response> error = check_ended(ended.get());
        if (!journal_failure.empty()) error = journal_error("it was not carried out", journal_failure);
        reply(error ? std::move(*error) : status_with_notice(status(), notice));
    };
    const bool is_sound = guard([&] {
        if (journal_failure.empty()) {
            timeline_.replace(std::move(saved), !options_.temporary);
            on_world_replaced();
        }
        if (plan.open) timeline_.start_recording(plan);
        announce_status();
        if (!plan.open) return answer({});
        commands_.wait_for_disk(
            [&](const Journal::Done& done) { timeline_.after_writes([done] { done({}); }); }, answer);
    });
    if (!is_sound) reply(monitor_.stop_error());
}

void Match::close(const Closing& closing) {
    closing_ = true;
    finish_closing(closing);
}

void Match::finish_closing(const Closing& closing) {
    const std::shared_ptr<Match> self = shared_from_this();
    if (commands_.is_waiting_for_disk())
        return commands_.defer([self, closing] { self->finish_closing(closing); });
    commands_.hold_for_closing();
    publish_status();
    close_files(timeline_, closing.erase, *loop_, monitor_, [self, closing](const std::string& failure) {
        self->commands_.answer_after_closing(failure);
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

#include "server/match/match_files.hpp"

#include <fmt/format.h>

#include "server/record/diff/compare_worlds.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/responses.hpp"

namespace aurasim {

void MatchFiles::save(const std::function<void(Save)>& store, const Reply& reply) {
    if (!owner_.guard([&] { store(timeline_.save()); })) reply(monitor_.stop_error());
}

void MatchFiles::transcribe(const std::function<void(pb::Transcript, std::shared_ptr<const Save>)>& use,
                            const Reply& reply) {
    const bool is_sound = owner_.guard([&] {
        const Transcript& transcript = timeline_.transcript();
        use(transcript.message(), transcript.takes_commands()
                                      ? transcript.start()
                                      : std::make_shared<const Save>(timeline_.save()));
    });
    if (!is_sound) reply(monitor_.stop_error());
}

std::optional<pb::Response> MatchFiles::check_ended(const Recorder* ended) {
    const std::string failure = ended == nullptr ? "" : ended->failure();
    monitor_.note_recording_failure(failure);
    if (failure.empty()) return std::nullopt;
    return error_response(
        pb::ERROR_CODE_STORAGE,
        "it was carried out, but the recording that it ended is not whole: " + without_path(failure));
}

void MatchFiles::record(RecordingPlan plan, const Reply& reply) {
    const std::shared_ptr<void> match = owner_.keep_alive();
    plan.match_id = options_.id;
    const Task retry = [this, match, plan, reply] { record(plan, reply); };
    owner_.when_ready(reply, retry, [&] {
        const bool is_sound = owner_.guard([&] {
            const std::shared_ptr<const Recorder> ended = timeline_.end_recording();
            if (plan.open) timeline_.start_recording(plan);
            timeline_.after_writes([this, match, ended, reply] {
                loop_.post([this, match, ended, reply] { finish_recording_change(ended, reply); });
            });
        });
        if (!is_sound) reply(monitor_.stop_error());
    });
}

void MatchFiles::finish_recording_change(const std::shared_ptr<const Recorder>& ended, const Reply& reply) {
    const Task retry = [this, match = owner_.keep_alive(), ended, reply] {
        finish_recording_change(ended, reply);
    };
    owner_.when_ready(reply, retry, [&] {
        std::optional<pb::Response> error = check_ended(ended.get());
        const bool is_sound = owner_.guard([&] {
            if (timeline_.recorder() && !timeline_.recorder()->failure().empty()) {
                const std::string failure = timeline_.end_recording()->failure();
                monitor_.note_recording_failure(failure);
                error = error_response(pb::ERROR_CODE_STORAGE,
                                       "the match is not being recorded: " + without_path(failure));
            }
            // Until now, a restart would have gone on with the old recording, and filled in its end.
            journaled_recording_ = timeline_.recording().name;
            owner_.journal_pace();
            owner_.announce_status();
        });
        if (!is_sound) return reply(monitor_.stop_error());
        error ? reply(std::move(*error)) : owner_.confirm_change(reply);
    });
}

// A restore ends the only history from which a restart could fill in a recording. So the old recording is
// written first, then the journal starts anew, and then the next recording begins. All three pass through one
// background queue, and the match takes no command and plays no tick until they are done.
void MatchFiles::restore(const std::shared_ptr<Save>& saved, const Reply& reply) {
    if (timeline_.playback() != nullptr)
        return reply(error_response(
            pb::ERROR_CODE_INVALID,
            "a match that plays a recording cannot be restored; seek, or create a match from the save"));
    const Task retry = [this, match = owner_.keep_alive(), saved, reply] { restore(saved, reply); };
    owner_.when_ready(reply, retry, [&] {
        const RecordingPlan plan = timeline_.recording();
        std::shared_ptr<const Recorder> ended;
        if (!owner_.guard([&] { ended = timeline_.end_recording(); })) return reply(monitor_.stop_error());
        if (timeline_.journal() == nullptr) return adopt(*saved, {}, plan, ended, reply);
        commands_.wait_for_disk(
            [&](Journal::Done done) { timeline_.journal()->restart(saved, std::move(done)); },
            [this, saved, plan, ended, reply](const std::string& failure) {
                adopt(*saved, failure, plan, ended, reply);
            });
    });
}

void MatchFiles::adopt(Save& saved, const std::string& journal_failure, const RecordingPlan& plan,
                       const std::shared_ptr<const Recorder>& ended, const Reply& reply) {
    const Journal::Done answer =
        [this, journal_failure, ended, reply,
         notice = save_notice(saved, *timeline_.world().rules())](const std::string& /*none*/) {
            std::optional<pb::Response> error = check_ended(ended.get());
            if (!journal_failure.empty()) error = journal_error("it was not carried out", journal_failure);
            reply(error ? std::move(*error) : status_with_notice(monitor_.status(), notice));
        };
    const bool is_sound = owner_.guard([&] {
        if (journal_failure.empty()) {
            timeline_.replace(std::move(saved), !options_.temporary);
            owner_.on_world_replaced();
        }
        if (plan.open) timeline_.start_recording(plan);
        owner_.announce_status();
        if (!plan.open) return answer({});
        commands_.wait_for_disk(
            [&](const Journal::Done& done) { timeline_.after_writes([done] { done({}); }); }, answer);
    });
    if (!is_sound) reply(monitor_.stop_error());
}

void MatchFiles::close(bool erase, const Journal::Done& done) {
    if (commands_.is_waiting_for_disk()) return commands_.defer([this, erase, done] { close(erase, done); });
    commands_.hold_for_closing();
    owner_.publish_status();
    const Task after_recording = [this, erase, done] {
        loop_.post([this, erase, done] { close_journal(erase, done); });
    };
    try {
        if (!monitor_.has_stopped()) return timeline_.finish(after_recording);
    } catch (const std::exception& error) {
        monitor_.note_stop(error.what());
    }
    timeline_.recorder() != nullptr ? timeline_.recorder()->abandon(after_recording) : after_recording();
}

void MatchFiles::close_journal(bool erase, const Journal::Done& done) {
    const auto report = [this, done](const std::string& journal_failure) {
        monitor_.note_journal_failure(journal_failure);
        if (timeline_.recorder() != nullptr) monitor_.note_recording_failure(timeline_.recorder()->failure());
        commands_.answer_after_closing(journal_failure);
        done(journal_failure);
    };
    if (timeline_.journal() == nullptr) return report({});
    timeline_.journal()->close(erase, [this, report](const std::string& failure) {
        loop_.post([report, failure] { report(failure); });
    });
}

std::string save_notice(const Save& save, const Ruleset& expected) {
    std::string notice = revision_notice("the save", save.header);
    const Ruleset& carried = *save.world.rules();
    const std::string difference =
        &carried == &expected ? "" : first_difference(carried.definitions(), expected.definitions());
    if (difference.empty()) return notice;
    return fmt::format("the save carries other rules, which the match now uses; they differ first in {}{}{}",
                       difference, notice.empty() ? "" : "; ", notice);
}

pb::Response status_with_notice(pb::MatchStatus status, const std::string& notice) {
    if (!notice.empty()) {
        log::warning(fmt::format("match {}: {}", status.match(), notice));
        status.set_notice(valid_utf8(notice));
    }
    return status_response(std::move(status));
}

}  // namespace aurasim

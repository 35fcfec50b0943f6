// All that a Match does which waits for the disk: commands, restoring and closing.
#include <fmt/format.h>

#include "server/match/log.hpp"
#include "server/match/match.hpp"
#include "server/match/session.hpp"

namespace aurasim {
namespace {

constexpr std::string_view not_carried_out = "it was not carried out";

/// Clients are not told the server's paths.
pb::Response storage_error(std::string_view outcome, const std::string& failure) {
    const std::size_t cause = failure.rfind(": ");
    return error_response(pb::ERROR_CODE_STORAGE,
                          fmt::format("{}, since the journal cannot be written to disk: {}", outcome,
                                      failure.substr(cause == std::string::npos ? 0 : cause + 2)));
}

}  // namespace

void Match::submit(std::optional<pb::Line> command, const Grant& grant, Reply reply) {
    queued_.push_back({std::move(command), grant, std::move(reply)});
    if (timeline_.journal() != nullptr && !(closing_ && closing_->under_way)) return commit_soon();
    commit();
}

void Match::commit_soon() {
    // Posted, so that all the commands which have already arrived share one flush.
    if (queued_.empty() || std::exchange(commit_is_posted_, true)) return;
    loop_->post([self = shared_from_this()] {
        self->commit_is_posted_ = false;
        self->commit();
    });
}

std::optional<pb::Response> Match::refusal_of(const pb::Line& command, const Grant& grant,
                                              std::size_t& units) const {
    if (const std::string why = forbids(grant, command, world()); !why.empty()) {
        return error_response(pb::ERROR_CODE_FORBIDDEN, why);
    }
    if (timeline_.playback() != nullptr) {
        return error_response(pb::ERROR_CODE_INVALID, "this match plays a recording, and takes no commands");
    }
    if (!is_open() || at_end()) {
        return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing or at its end");
    }
    if (command.kind_case() == pb::Line::KIND_NOT_SET) {
        return error_response(pb::ERROR_CODE_INVALID, "it holds no command that this server knows");
    }
    if (command.has_spawn() && units++ >= limits_.units) {
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("the match has {} units, the limit", limits_.units));
    }
    return std::nullopt;
}

void Match::take_batch() {
    // A batch is checked before any of it is applied, so a player's command may not share one with an
    // earlier command that could change who owns what.
    const auto changes_owners = [](const Submission& each) {
        return each.command &&
               (each.command->has_spawn() || each.command->has_remove() || each.command->set().has_owner());
    };
    const auto is_players = [](const Submission& each) { return each.grant.access == pb::ACCESS_PLAYER; };
    auto end = std::ranges::find_if(queued_, changes_owners);
    if (end != queued_.end()) end = std::find_if(end + 1, queued_.end(), is_players);
    std::move(queued_.begin(), end, std::back_inserter(committing_));
    queued_.erase(queued_.begin(), end);
}

void Match::commit() {
    if (waiting_for_disk_ || queued_.empty()) return;
    take_batch();
    if (std::ranges::any_of(committing_, [](const Submission& each) { return each.command.has_value(); }) &&
        is_open()) {
        timeline_.open_tick();
    }
    std::vector<NumberedLine> lines;
    std::size_t units = world().unit_count();
    for (Submission& each : committing_) {
        if (each.command) each.refusal = refusal_of(*each.command, each.grant, units);
        if (!each.command || each.refusal) continue;
        each.command->set_tick(world().tick());
        lines.push_back({&*each.command});
    }
    if (timeline_.journal() == nullptr || (closing_ && closing_->under_way)) return carry_out({});
    waiting_for_disk_ = true;
    timeline_.journal()->commit(lines, [self = shared_from_this()](const std::string& failure) {
        self->loop_->post([self, failure] {
            if (!failure.empty()) ++self->metrics_.storage_failures;
            self->report_once(failure, self->journal_failure_reported_);
            self->carry_out(failure);
            self->after_disk();
        });
    });
}

void Match::carry_out(const std::string& failure) {
    for (const Submission& each : committing_) {
        if (each.refusal) {
            each.reply(*each.refusal);
        } else if (!each.command) {
            each.reply(failure.empty()
                           ? ok_response(world().tick())
                           : storage_error("the ticks were played, but may not survive a crash", failure));
        } else if (!failure.empty()) {
            each.reply(storage_error(not_carried_out, failure));
        } else {
            const Outcome outcome = timeline_.apply(*each.command);
            each.reply(outcome.accepted() ? ok_response(world().tick(), outcome.unit)
                                          : error_response(pb::ERROR_CODE_REJECTED, outcome.rejection));
        }
    }
    committing_.clear();
    publish_status();
}

void Match::after_disk() {
    waiting_for_disk_ = false;
    // Ticks and steps go before the next commit, or a steady stream of commands would starve them.
    play_due_ticks();
    wake_sessions();
    for (const Task& task : std::exchange(after_disk_, {})) task();
    commit_soon();
    set_alarm();
}

void Match::restore(const std::shared_ptr<World>& saved, const Reply& reply) {
    if (!is_open()) return reply(error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing"));
    if (timeline_.playback() != nullptr || timeline_.recorder() != nullptr) {
        return reply(error_response(
            pb::ERROR_CODE_INVALID,
            "a match that plays or makes a recording cannot be restored; create a match from the save"));
    }
    if (waiting_for_disk_) {
        after_disk_.emplace_back([self = shared_from_this(), saved, reply] { self->restore(saved, reply); });
        return;
    }
    const auto adopt = [self = shared_from_this(), saved, reply] {
        self->timeline_.replace(std::move(*saved));
        self->replace_world();
        self->announce_status();
        reply(status_response(self->status()));
    };
    if (timeline_.journal() == nullptr) return adopt();
    waiting_for_disk_ = true;
    timeline_.journal()->restart(
        saved, [self = shared_from_this(), adopt, reply](const std::string& failure) {
            self->loop_->post([self, adopt, reply, failure] {
                failure.empty() ? adopt() : reply(storage_error(not_carried_out, failure));
                self->after_disk();
            });
        });
}

void Match::close(std::string reason, bool erase, std::function<void(Ending)> done) {
    closing_ = {std::move(reason), erase, std::move(done)};
    finish_closing();
}

void Match::finish_closing() {
    if (waiting_for_disk_) {
        after_disk_.emplace_back([self = shared_from_this()] { self->finish_closing(); });
        return;
    }
    closing_->under_way = true;
    while (!queued_.empty()) commit();
    if (timeline_.recorder() != nullptr && timeline_.has_open_lines() && !at_end()) play_tick();
    publish_status();

    const auto close_recording = [self = shared_from_this()](const std::string& journal_failure) {
        self->report_once(journal_failure, self->journal_failure_reported_);
        Recorder* recorder = self->timeline_.recorder();
        if (recorder == nullptr) return self->dismiss_sessions();
        recorder->finish(self->world(), [self, recorder] {
            self->loop_->post([self, recorder] {
                self->report_once(recorder->failure(), self->recording_failure_reported_);
                self->dismiss_sessions();
            });
        });
    };
    if (timeline_.journal() == nullptr) return close_recording({});
    // A keyframe spares the next start from playing the log again, perhaps under a corrected rule.
    if (!closing_->erase && !timeline_.has_open_lines()) timeline_.journal()->start_segment(world());
    timeline_.journal()->close(closing_->erase, [loop = loop_, close_recording](const std::string& failure) {
        loop->post([close_recording, failure] { close_recording(failure); });
    });
}

void Match::dismiss_sessions() {
    roster_.for_each([&](Session& session) { session.say_goodbye(closing_->reason); });
    roster_.when_empty([self = shared_from_this()] {
        self->closing_->finished = true;
        self->loop_->set_alarm({}, nullptr);
        const bool written = self->journal_failure_reported_.empty() &&
                             self->recording_failure_reported_.empty() && !self->broken_;
        std::exchange(self->closing_->done, nullptr)(
            written ? (self->mismatch_reported_.empty() ? Ending::sound : Ending::mismatch) : Ending::failed);
    });
}

}  // namespace aurasim

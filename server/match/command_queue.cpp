#include "server/match/command_queue.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

constexpr std::string_view not_carried_out = "it was not carried out";

/// The error for a client. It has only the end of `failure`, since the start is a path on the server.
pb::Response storage_error(std::string_view outcome, const std::string& failure) {
    const std::size_t cause = failure.rfind(": ");
    return error_response(pb::ERROR_CODE_STORAGE,
                          fmt::format("{}, since the journal cannot be written to disk: {}", outcome,
                                      failure.substr(cause == std::string::npos ? 0 : cause + 2)));
}

}  // namespace

void CommandQueue::submit(std::optional<pb::Line> command, const Grant& grant, Reply reply) {
    queued_.push_back({std::move(command), grant, std::move(reply)});
    if (uses_journal()) return commit_soon();
    commit();
}

void CommandQueue::commit_soon() {
    // The commit is posted, so that all the commands which have already arrived share one flush.
    if (queued_.empty() || std::exchange(commit_is_posted_, true)) return;
    loop_.post([this, alive = owner_.keep_alive()] {
        commit_is_posted_ = false;
        commit();
    });
}

std::optional<pb::Response> CommandQueue::refusal_of(const pb::Line& command, const Grant& grant,
                                                     std::size_t& units) const {
    if (const std::string why = check_permission(grant, command, timeline_.world()); !why.empty()) {
        return error_response(pb::ERROR_CODE_FORBIDDEN, why);
    }
    if (timeline_.playback() != nullptr) {
        return error_response(pb::ERROR_CODE_INVALID, "this match plays a recording, and takes no commands");
    }
    if (!owner_.is_open() || owner_.at_end()) {
        return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing or at its end");
    }
    if (command.kind_case() == pb::Line::KIND_NOT_SET) {
        return error_response(pb::ERROR_CODE_INVALID, "it holds no command that this server knows");
    }
    if (can_add_a_unit(command, *timeline_.world().rules()) && units++ >= limits_.units) {
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("the match has {} units, the limit", limits_.units));
    }
    return std::nullopt;
}

void CommandQueue::take_batch() {
    // A batch is checked before any of it is applied, so a player's command may not share one with an
    // earlier command that could change who owns what.
    const auto changes_owners = [&](const Submission& each) {
        return each.command && (can_add_a_unit(*each.command, *timeline_.world().rules()) ||
                                each.command->has_remove() || each.command->set().has_owner());
    };
    const auto is_from_player = [](const Submission& each) { return each.grant.access == pb::ACCESS_PLAYER; };
    auto end = std::ranges::find_if(queued_, changes_owners);
    if (end != queued_.end()) end = std::find_if(end + 1, queued_.end(), is_from_player);
    std::move(queued_.begin(), end, std::back_inserter(batch_));
    queued_.erase(queued_.begin(), end);
}

void CommandQueue::commit() {
    if (waiting_for_disk_ || queued_.empty()) return;
    take_batch();
    if (std::ranges::any_of(batch_, [](const Submission& each) { return each.command.has_value(); }) &&
        owner_.is_open()) {
        timeline_.open_tick();
    }
    std::vector<NumberedLine> lines;
    std::size_t units = timeline_.world().unit_count();
    for (Submission& each : batch_) {
        if (each.command) each.refusal = refusal_of(*each.command, each.grant, units);
        if (!each.command || each.refusal) continue;
        each.command->set_tick(timeline_.world().tick());
        lines.push_back({&*each.command});
    }
    if (!uses_journal()) return apply_and_answer({});
    Journal::Done done = wait_for_disk([this](const std::string& failure) {
        if (!failure.empty()) ++metrics_.storage_failures;
        monitor_.note_journal_failure(failure);
        apply_and_answer(failure);
    });
    timeline_.journal()->commit(lines, std::move(done));
}

void CommandQueue::apply_and_answer(const std::string& failure) {
    for (const Submission& each : batch_) {
        if (each.refusal) {
            each.reply(*each.refusal);
        } else if (!each.command) {
            each.reply(failure.empty()
                           ? ok_response(timeline_.world().tick())
                           : storage_error("the ticks were played, but may not survive a crash", failure));
        } else if (!failure.empty()) {
            each.reply(storage_error(not_carried_out, failure));
        } else {
            const Outcome outcome = timeline_.apply(*each.command);
            each.reply(outcome.accepted() ? ok_response(timeline_.world().tick(), outcome)
                                          : error_response(pb::ERROR_CODE_REJECTED, outcome.rejection));
        }
    }
    batch_.clear();
    owner_.on_batch_answered();
}

void CommandQueue::restart_journal(std::shared_ptr<const World> world, const Task& adopt,
                                   const Reply& reply) {
    Journal::Done done = wait_for_disk([adopt, reply](const std::string& failure) {
        failure.empty() ? adopt() : reply(storage_error(not_carried_out, failure));
    });
    timeline_.journal()->restart(std::move(world), std::move(done));
}

Journal::Done CommandQueue::wait_for_disk(Journal::Done then) {
    waiting_for_disk_ = true;
    return [this, alive = owner_.keep_alive(), then = std::move(then)](const std::string& failure) {
        loop_.post([this, alive, then, failure] {
            then(failure);
            waiting_for_disk_ = false;
            owner_.on_disk_done();
        });
    };
}

void CommandQueue::resume() {
    for (const Task& task : std::exchange(deferred_, {})) task();
    commit_soon();
}

void CommandQueue::drain() {
    drained_ = true;
    while (!queued_.empty()) commit();
}

}  // namespace aurasim

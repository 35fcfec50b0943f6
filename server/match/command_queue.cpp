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

void CommandQueue::submit(pb::Line command, const Grant& grant, Reply reply) {
    // A refused command keeps its place in the queue, but not its bytes.
    std::optional<pb::Response> refusal = check_form(command, grant);
    enqueue({refusal ? pb::Line() : std::move(command), grant, std::move(reply), {}, std::move(refusal)});
}

void CommandQueue::confirm(std::string_view done, Reply reply) {
    enqueue({std::nullopt, {}, std::move(reply), done});
}

void CommandQueue::enqueue(Submission submission) {
    queued_.push_back(std::move(submission));
    uses_journal() ? commit_soon() : commit();
}

void CommandQueue::commit_soon() {
    // The commit is posted, so that all the commands which have already arrived share one flush.
    if (queued_.empty() || std::exchange(commit_is_posted_, true)) return;
    loop_.post([this, alive = owner_.keep_alive()] {
        commit_is_posted_ = false;
        commit();
    });
}

std::optional<pb::Response> CommandQueue::check_form(const pb::Line& command, const Grant& grant) const {
    if (const std::string why = check_permission(grant, command); !why.empty()) {
        return error_response(pb::ERROR_CODE_FORBIDDEN, why);
    }
    if (timeline_.playback() != nullptr) {
        return error_response(pb::ERROR_CODE_INVALID, "this match plays a recording, and takes no commands");
    }

    if (command.kind_case() == pb::Line::KIND_NOT_SET) {
        return error_response(pb::ERROR_CODE_INVALID, "it holds no command that this server knows");
    }
    const auto converted = to_command(command, *timeline_.world().rules());
    if (const auto* why = std::get_if<std::string>(&converted))
        return error_response(pb::ERROR_CODE_REJECTED, *why);
    return std::nullopt;
}

std::optional<pb::Response> CommandQueue::check_against(const World& world, const pb::Line& command,
                                                        const Grant& grant, std::size_t& spawns) const {
    if (const std::string why = check_ownership(grant, command, world); !why.empty()) {
        return error_response(pb::ERROR_CODE_FORBIDDEN, why);
    }
    if (can_add_a_unit(command, *world.rules()) && world.unit_count() + spawns++ >= limits_.units) {
        return error_response(pb::ERROR_CODE_LIMIT,
                              fmt::format("the match has {} units, the limit", limits_.units));
    }
    return std::nullopt;
}

std::optional<pb::Response> CommandQueue::admit(const pb::Line& command, const Grant& grant,
                                                std::size_t& spawns) {
    if (!owner_.is_open() || owner_.at_end()) {
        return error_response(pb::ERROR_CODE_UNAVAILABLE, "the match is closing or at its end");
    }
    // A command goes after the tick's scripted lines. In a match that stands still, clients would see those
    // lines early. So a command that will be refused must not bring them on, and it is tried on a copy first.
    if (owner_.takes_steps() && timeline_.has_lines_to_open()) {
        World& preview = timeline_.preview();
        std::size_t no_spawns = 0;
        if (auto refusal = check_against(preview, command, grant, no_spawns)) return refusal;
        const Outcome outcome = apply_line(preview, command);
        if (!outcome.accepted()) return error_response(pb::ERROR_CODE_REJECTED, outcome.rejection);
    }
    timeline_.open_tick();
    return check_against(timeline_.world(), command, grant, spawns);
}

void CommandQueue::take_batch() {
    // A batch is checked before any of it is applied, so a player's command may not share one with an
    // earlier command that could change who owns what.
    const auto changes_owners = [&](const Submission& each) {
        return each.command && (can_add_a_unit(*each.command, *timeline_.world().rules()) ||
                                each.command->has_remove() || each.command->set().has_owner());
    };
    const auto is_from_player = [](const Submission& each) { return each.grant.access == pb::ACCESS_PLAYER; };
    // A batch is applied in one go, so its size bounds how long a tick can be kept waiting.
    constexpr std::ptrdiff_t most_commands = 4096;
    const auto last = queued_.begin() + std::min(most_commands, std::ssize(queued_));
    auto end = std::find_if(queued_.begin(), last, changes_owners);
    if (end != last) end = std::find_if(end + 1, last, is_from_player);
    std::move(queued_.begin(), end, std::back_inserter(batch_));
    queued_.erase(queued_.begin(), end);
}

void CommandQueue::commit() {
    if (waiting_for_disk_ || queued_.empty()) return;
    take_batch();
    owner_.guard([this] {
        std::vector<NumberedLine> lines;
        std::size_t spawns = 0;
        for (Submission& each : batch_) {
            if (each.command && !each.answer) each.answer = admit(*each.command, each.grant, spawns);
            if (!each.command || each.answer) continue;
            each.command->set_tick(timeline_.world().tick());
            lines.push_back({&*each.command});
        }
        // Refusals alone need no write, and so keep no tick waiting.
        const auto is_refused = [](const Submission& each) { return each.answer.has_value(); };
        if (!uses_journal() || std::ranges::all_of(batch_, is_refused)) return;
        timeline_.journal()->commit(lines, after_disk([this](const std::string& failure) {
                                        if (!failure.empty()) ++metrics_.storage_failures;
                                        monitor_.note_journal_failure(failure);
                                        apply_and_answer(failure);
                                    }));
        waiting_for_disk_ = true;
    });
    if (waiting_for_disk_) return;
    apply_and_answer(closing_failure_.value_or(""));
    commit_soon();
}

pb::Response CommandQueue::carry_out(const Submission& submission, const std::string& failure) {
    if (!submission.command) {
        if (failure.empty()) return ok_response(timeline_.world().tick());
        return storage_error(fmt::format("{}, but that may not survive a crash", submission.confirms),
                             failure);
    }
    if (!failure.empty()) return storage_error(not_carried_out, failure);
    const Outcome outcome = timeline_.apply(*submission.command);
    return outcome.accepted() ? ok_response(timeline_.world().tick(), outcome)
                              : error_response(pb::ERROR_CODE_REJECTED, outcome.rejection);
}

void CommandQueue::apply_and_answer(const std::string& failure) {
    for (Submission& each : batch_) {
        if (!each.answer) owner_.guard([&] { each.answer = carry_out(each, failure); });
        each.reply(each.answer ? std::move(*each.answer) : monitor_.stop_error());
    }
    batch_.clear();
    owner_.on_batch_answered();
}

void CommandQueue::restart_journal(std::shared_ptr<const Save> save, const Task& adopt, const Reply& reply) {
    timeline_.journal()->restart(std::move(save), after_disk([adopt, reply](const std::string& failure) {
                                     failure.empty() ? adopt()
                                                     : reply(storage_error(not_carried_out, failure));
                                 }));
    waiting_for_disk_ = true;
}

Journal::Done CommandQueue::after_disk(Journal::Done then) {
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

void CommandQueue::answer_after_closing(const std::string& failure) {
    closing_failure_ = failure;
    waiting_for_disk_ = false;
    while (!queued_.empty()) commit();
}

}  // namespace aurasim

#include "server/match/commands/command_queue.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/match/commands/command_check.hpp"
#include "server/wire/commands.hpp"

namespace aurasim {
namespace {

constexpr std::string_view not_carried_out = "it was not carried out";

}  // namespace

pb::Response journal_error(std::string_view outcome, const std::string& failure) {
    return error_response(
        pb::ERROR_CODE_STORAGE,
        fmt::format("{}, since the journal cannot be written to disk: {}", outcome, without_path(failure)));
}

void CommandQueue::submit(CommandList list, const Sender& sender, Done done) {
    if (timeline_.playback() != nullptr && list.next_index() != 0)
        list = {.error = error_response(pb::ERROR_CODE_INVALID,
                                        "this match plays a recording, and takes no commands")};
    enqueue({std::move(list), sender, std::move(done)});
}

void CommandQueue::confirm(std::string_view done, Reply reply) {
    enqueue({{},
             {},
             [reply = std::move(reply)](CommandList list) { reply(command_response(std::move(list))); },
             done});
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

void CommandQueue::take_group() {
    // A group is checked before any of it is applied, so a player's command may not share one with an
    // earlier command that could change who owns what, who sees it, or what a hero may learn.
    const auto can_change_rights = [&](const Command& command) {
        return can_add_a_unit(command, *timeline_.world().rules()) ||
               std::holds_alternative<command::Remove>(command) ||
               std::holds_alternative<command::Set>(command) ||
               std::holds_alternative<command::AddAbility>(command) ||
               std::holds_alternative<command::Ally>(command);
    };
    // A group is applied in one go, so its size bounds how long a tick can be kept waiting.
    constexpr std::size_t most_commands = 4096;
    bool rights_may_change = false;
    for (std::size_t commands = 0; !queued_.empty() && commands < most_commands; queued_.pop_front()) {
        if (rights_may_change && queued_.front().sender.grant.access == pb::ACCESS_PLAYER) break;
        const CommandList& list = group_.emplace_back(std::move(queued_.front())).list;
        commands += std::max<std::size_t>(1, list.commands.size());
        rights_may_change = rights_may_change ||
                            (queued_.size() > 1 && std::ranges::any_of(list.commands, can_change_rights));
    }
}

void CommandQueue::commit() {
    if (is_waiting_for_disk() || queued_.empty()) return;
    take_group();
    owner_.guard([this] {
        CommandCheck check(timeline_, limits_, owner_.takes_steps(), loop_.now());
        for (Submission& each : group_) {
            if (!each.list.commands.empty() && (!owner_.is_open() || owner_.at_end()))
                each.list = {.error = error_response(pb::ERROR_CODE_UNAVAILABLE,
                                                     "the match is closing or at its end")};
            check.sift(each.list, each.sender);
        }
        if (uses_journal()) write_group();
    });
    if (is_waiting_for_disk()) return;
    apply_and_answer(closing_failure_.value_or(""));
    commit_soon();
}

void CommandQueue::write_group() {
    Scenario lines;
    for (const Submission& each : group_) lines.append(each.list.commands, timeline_.world().tick());
    // Refusals alone need no write, and so keep no tick waiting.
    if (lines.lines().empty() &&
        std::ranges::all_of(group_, [](const Submission& each) { return each.confirms.empty(); }))
        return;
    wait_for_disk([&](Journal::Done done) { timeline_.journal()->commit(lines.lines(), std::move(done)); },
                  [this](const std::string& failure) {
                      if (!failure.empty()) ++metrics_.storage_failures;
                      monitor_.note_journal_failure(failure);
                      apply_and_answer(failure);
                  });
}

void CommandQueue::carry_out(Submission& submission, const std::string& failure) {
    CommandList& list = submission.list;
    list.tick = timeline_.world().tick();
    if (failure.empty()) return timeline_.apply(list);
    if (!submission.confirms.empty())
        list.error =
            journal_error(fmt::format("{}, but that may not survive a crash", submission.confirms), failure);
    if (!list.commands.empty()) list.error = journal_error(not_carried_out, failure);
}

void CommandQueue::apply_and_answer(const std::string& failure) {
    // Whoever gets an answer may submit more at once.
    for (Submission& each : std::exchange(group_, {})) {
        if (!owner_.guard([&] { carry_out(each, failure); })) each.list.error = monitor_.stop_error();
        each.done(std::move(each.list));
    }
    owner_.on_group_answered();
}

void CommandQueue::wait_for_disk(const std::function<void(Journal::Done)>& start, Journal::Done then) {
    start([this, alive = owner_.keep_alive(), then = std::move(then)](const std::string& failure) {
        loop_.post([this, alive, then, failure] {
            then(failure);
            if (--disk_waits_ == 0) owner_.on_disk_done();
        });
    });
    ++disk_waits_;
}

void CommandQueue::resume() {
    for (const Task& task : std::exchange(deferred_, {})) task();
    commit_soon();
}

void CommandQueue::answer_after_closing(const std::string& failure) {
    closing_failure_ = failure;
    --disk_waits_;
    while (!queued_.empty()) commit();
}

}  // namespace aurasim

#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "server/match/commands/access.hpp"
#include "server/match/commands/command_list.hpp"
#include "server/match/match_monitor.hpp"
#include "server/match/timeline.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/server_limits.hpp"
#include "server/wire/responses.hpp"

namespace aurasim {

/// Takes the commands of a match's clients, and journals, applies and answers them, in that order.
///
/// An acknowledged command must survive a crash, but a flush to disk is too slow to make for each command or
/// on the match's loop. So commands are gathered into a group. The group is checked, stamped with the coming
/// tick, and written by the journal's thread. Only then is it applied and answered, so a failed write needs
/// no undoing. Commands that arrive meanwhile wait in a second list for the next group. With no journal, each
/// command is applied at once.
class CommandQueue {
public:
    /// What the queue needs of the match that holds it.
    class Owner {
    public:
        Owner() = default;
        Owner(const Owner&) = delete;
        Owner& operator=(const Owner&) = delete;
        virtual ~Owner() = default;

        [[nodiscard]] virtual bool is_open() const = 0;
        [[nodiscard]] virtual bool at_end() const = 0;
        [[nodiscard]] virtual bool takes_steps() const = 0;

        /// Runs work that changes the world. If it throws, the match stops. False if the match has stopped,
        /// now or before.
        virtual bool guard(const Task& work) = 0;

        /// A pointer that keeps the owner, and so the queue, alive while a task is pending.
        virtual std::shared_ptr<void> keep_alive() = 0;
        virtual void on_group_answered() = 0;

        /// The wait for the disk is over. The owner does its own waiting work, then calls resume().
        virtual void on_disk_done() = 0;
    };

    CommandQueue(Owner& owner, Timeline& timeline, Loop& loop, MatchMonitor& monitor,
                 const ServerLimits& limits, Metrics& metrics)
        : owner_(owner),
          timeline_(timeline),
          loop_(loop),
          monitor_(monitor),
          limits_(limits),
          metrics_(metrics) {}

    using Done = std::function<void(CommandList)>;

    /// `done` gets the list back with its outcome; with no journal, before this returns.
    void submit(CommandList list, const Sender& sender, Done done);

    /// Replies `ok` once all that has happened so far is in the journal. If that fails, the error says that
    /// `done`, such as "the ticks were played", may not survive a crash.
    void confirm(std::string_view done, Reply reply);

    /// While this is true the coming tick must not be played, since the group on its way names that tick.
    [[nodiscard]] bool is_waiting_for_disk() const { return disk_waits_ != 0; }

    /// Holds commands and ticks back while other work is on its way to the disk. `start` begins that work,
    /// and gets the callback for its end. `then` runs on the loop with its failure, and may wait again.
    void wait_for_disk(const std::function<void(Journal::Done)>& start, Journal::Done then);

    /// Keeps a task until the present wait for the disk is over.
    void defer(Task task) { deferred_.push_back(std::move(task)); }

    /// Runs the deferred tasks, and starts the next group.
    void resume();

    /// For a match that is closing. After the first nothing is journaled or answered; not while waiting for
    /// the disk. The second takes the outcome of closing the journal, and answers by that from then on.
    void hold_for_closing() { ++disk_waits_; }
    void answer_after_closing(const std::string& failure);

private:
    struct Submission {
        CommandList list;
        Sender sender;
        Done done;
        std::string_view confirms{};  ///< In place of commands.
    };

    [[nodiscard]] bool uses_journal() const { return timeline_.journal() != nullptr && !closing_failure_; }

    void enqueue(Submission submission);

    void take_group();
    void commit_soon();
    void commit();
    void write_group();
    void apply_and_answer(const std::string& failure);
    void carry_out(Submission& submission, const std::string& failure);

    Owner& owner_;
    Timeline& timeline_;
    Loop& loop_;
    MatchMonitor& monitor_;
    const ServerLimits& limits_;
    Metrics& metrics_;

    std::deque<Submission> queued_;
    std::vector<Submission> group_;
    std::vector<Task> deferred_;
    bool commit_is_posted_ = false;
    int disk_waits_ = 0;
    std::optional<std::string> closing_failure_;  // Set once the journal is closed; empty if that worked.
};

/// The answer to a request that the journal's `failure` has stopped. `outcome` says what became of the
/// request.
pb::Response journal_error(std::string_view outcome, const std::string& failure);

}  // namespace aurasim

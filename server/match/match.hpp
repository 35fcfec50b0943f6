#pragma once

#include "server/match/client_service.hpp"
#include "server/match/commands/command_queue.hpp"
#include "server/match/match_files.hpp"
#include "server/match/match_monitor.hpp"
#include "server/match/match_options.hpp"
#include "server/match/tick_schedule.hpp"
#include "server/match/timeline.hpp"
#include "server/stream/feed.hpp"

namespace aurasim {

/// One world with its clock, its inputs and its clients.
///
/// A match must play its ticks on time while it serves many clients. It and its clients share one loop, so
/// they need no locks, and nothing on that loop waits for a socket or the disk. One alarm wakes the match for
/// whichever comes first: the next tick, a client that waits, or housekeeping. This class decides when things
/// happen. Timeline holds the world, CommandQueue takes the commands, Feed keeps the events for subscribers,
/// ClientService gives clients their turns, and MatchFiles saves, records and restores.
///
/// Unless noted, call it on its loop.
class Match final : public std::enable_shared_from_this<Match>, private MatchFiles::Owner {
public:
    Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
          Metrics& metrics);

    /// Any thread may call these six.
    [[nodiscard]] const MatchOptions& options() const { return options_; }
    [[nodiscard]] bool has_had_clients() const { return has_had_clients_; }
    [[nodiscard]] const std::string& name() const { return options_.name; }
    [[nodiscard]] const std::shared_ptr<Loop>& loop() const { return loop_; }
    [[nodiscard]] pb::MatchStatus status() const { return monitor_.status(); }
    [[nodiscard]] bool is_healthy() const { return options_.guest || monitor_.is_healthy(loop_->now()); }

    void start();

    /// Returns the error if the match is closing or has stopped.
    std::optional<pb::Response> join(const std::shared_ptr<MatchClient>& client);
    void leave(std::uint64_t client_number);

    /// Has MatchClient::take_turn() called in a later task.
    void give_turn(const std::shared_ptr<MatchClient>& client,
                   TurnQueue::Position position = TurnQueue::Position::fair);

    /// Wakes that client again when the disk is done, or in a moment.
    void wake_soon(const std::shared_ptr<MatchClient>& client);

    [[nodiscard]] const Roster& clients() const { return clients_.roster(); }
    [[nodiscard]] CommandQueue& commands() { return commands_; }
    [[nodiscard]] Feed& feed() { return feed_; }
    [[nodiscard]] MatchFiles& files() { return files_; }
    [[nodiscard]] const World& world() const { return timeline_.world(); }
    /// The scenario that the match still plays; null if it has none.
    [[nodiscard]] const std::shared_ptr<const Scenario>& script() const { return timeline_.script(); }
    [[nodiscard]] bool is_open() const override { return !closing_; }
    [[nodiscard]] bool at_end() const override {
        return monitor_.has_stopped() || monitor_.is_damaged() || timeline_.at_end();
    }
    [[nodiscard]] bool takes_steps() const override { return options_.step || schedule_.stands_still(); }

    /// How often it was asked to pause. A `step` ends when this changes.
    [[nodiscard]] std::uint64_t pause_requests() const { return schedule_.pauses(); }

    /// From now on the world tells casts, hits and heals, for the subscriptions that want them.
    void tell_combat() {
        tells_combat_ = true;
        timeline_.set_combat_events(CombatEvents::visible);
    }

    /// Not while the command queue waits for the disk.
    void play_tick();

    /// Lets a match that was started with MatchOptions::held play.
    void release();

    /// Pauses, resumes, seeks or changes the speed. The answer is the status, once that is in the journal.
    void control(const pb::Control& request, const Reply& reply);

    /// Passes a copy of the match to `use`, with the options by which it runs now, or else an error to
    /// `reply`.
    void fork(const std::function<void(Timeline::Fork, const MatchOptions&)>& use, const Reply& reply);

    /// Has `task` run whenever the last client has left.
    void when_deserted(Task task) { on_deserted_ = std::move(task); }

    struct Closing {
        std::string reason;
        bool erase = false;  ///< Removes the journal's files.

        /// Gets the journal's failure, if any. What it posts to the match's loop runs before the goodbyes.
        Journal::Done on_files_closed{};
        std::function<void(Ending)> on_clients_gone{};
    };

    /// Closes the files, answers the queued commands, and says goodbye.
    void close(const Closing& closing);

private:
    std::shared_ptr<void> keep_alive() override { return shared_from_this(); }
    bool guard(const Task& work) override;
    void stop(const std::exception& error);
    void on_group_answered() override { publish_status(); }
    void on_disk_done() override;

    [[nodiscard]] bool is_running() const { return !takes_steps() && !at_end() && is_open(); }
    [[nodiscard]] bool can_play() const {
        return is_running() && !commands_.is_waiting_for_disk() && !awaits_catching_up_;
    }
    void set_alarm();
    void on_alarm();
    void do_housekeeping(Time now);
    void play_due_ticks();
    void pause_as_too_slow();
    void serve_soon();
    void serve();
    void publish_status() override;
    void announce_status() override;

    void when_ready(const Reply& reply, Task retry, const Task& work) override;
    void change_pace(const pb::Control& request);
    void journal_pace() override;
    void confirm_change(const Reply& reply) override;

    /// Returns why it cannot, or an empty string.
    std::string seek(Tick tick);
    void on_world_replaced() override;
    void dismiss_clients(const Closing& closing);

    MatchOptions options_;
    Timeline timeline_;
    std::shared_ptr<Loop> loop_;
    MatchMonitor monitor_;
    CommandQueue commands_;
    MatchFiles files_;
    Feed feed_;
    ClientService clients_;

    TickSchedule schedule_;
    Time next_housekeeping_;

    bool is_behind_ = false;   // Ticks were still due when it last stopped playing them.
    Duration time_playing_{};  // How long it had played them then.
    bool awaits_catching_up_ =
        false;  // It is behind, and waits for one of the threads that such matches share.
    double lag_limit_s_;
    Task on_deserted_;
    bool tells_combat_ = false;
    bool serving_is_posted_ = false;
    std::atomic<bool> has_had_clients_ = false;
    bool closing_ = false;
    bool closed_ = false;
};

}  // namespace aurasim

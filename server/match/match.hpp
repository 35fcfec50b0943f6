#pragma once

#include "server/match/command_queue.hpp"
#include "server/match/match_monitor.hpp"
#include "server/match/match_options.hpp"
#include "server/match/roster.hpp"
#include "server/match/tick_schedule.hpp"
#include "server/match/timeline.hpp"
#include "server/runtime/rate_limit.hpp"
#include "server/stream/feed.hpp"

namespace aurasim {

/// One world with its clock, its inputs and its clients.
///
/// A match must play its ticks on time while it serves many clients. It and its clients share one loop, so
/// they need no locks, and nothing on that loop waits for a socket or the disk. One alarm wakes the match for
/// whichever comes first: the next tick, a client that waits, or housekeeping. This class decides when things
/// happen. Timeline holds the world, CommandQueue takes the commands, and Feed keeps the events for
/// subscribers.
///
/// Unless noted, call it on its loop.
class Match final : public std::enable_shared_from_this<Match>, private CommandQueue::Owner {
public:
    Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
          Metrics& metrics);

    /// Any thread may call these four.
    [[nodiscard]] const std::string& name() const { return options_.name; }
    [[nodiscard]] const std::shared_ptr<Loop>& loop() const { return loop_; }
    [[nodiscard]] pb::MatchStatus status() const { return monitor_.status(); }
    [[nodiscard]] bool is_healthy() const { return monitor_.is_healthy(loop_->now()); }

    void start();

    /// False if the match is closing.
    bool join(const std::shared_ptr<MatchClient>& client);
    void leave(std::uint64_t client_number);

    /// Pumps that client again when the disk is done, or in a moment.
    void wake_soon(const std::shared_ptr<MatchClient>& client);

    [[nodiscard]] const Roster& clients() const { return clients_; }
    [[nodiscard]] CommandQueue& commands() { return commands_; }
    [[nodiscard]] Feed& feed() { return feed_; }
    [[nodiscard]] const World& world() const { return timeline_.world(); }
    [[nodiscard]] pb::Transcript transcript() const { return timeline_.transcript(); }
    [[nodiscard]] bool is_open() const override { return !closing_; }
    [[nodiscard]] bool at_end() const override { return broken_ || timeline_.at_end(); }
    [[nodiscard]] bool takes_steps() const { return options_.step || paused_; }

    /// Not while the command queue waits for the disk.
    void play_tick();

    /// A client calls this before its turn, so that a tick which is due goes first. It does nothing in a
    /// match that is behind: that catches up from its alarm, or else every client's turn would start with a
    /// long wait.
    void give_way_to_ticks() {
        if (!behind_) play_due_ticks();
    }

    /// The budget for requests that scan the world, shared by all observers and players. A limit for each
    /// client is not enough, since connecting again renews it.
    [[nodiscard]] RateLimit& scan_rate() { return scan_rate_; }

    /// Pauses, resumes, seeks or changes the speed. Returns the status, or an error.
    pb::Response control(const pb::Control& request);

    /// Replaces the world by `saved`.
    void restore(const std::shared_ptr<World>& saved, const Reply& reply);

    /// Answers the queued commands, closes the files, says goodbye, and calls `done` when all clients have
    /// left. With `erase`, the journal's files are removed.
    void close(std::string reason, bool erase, std::function<void(Ending)> done);

private:
    struct Closing {
        std::string reason;
        bool erase = false;
        std::function<void(Ending)> done;
        bool finished = false;
    };

    std::shared_ptr<void> keep_alive() override { return shared_from_this(); }
    void on_batch_answered() override { publish_status(); }
    void on_disk_done() override;

    [[nodiscard]] bool is_running() const { return !takes_steps() && !at_end() && is_open(); }
    [[nodiscard]] bool can_play() const { return is_running() && !commands_.is_waiting_for_disk(); }
    void set_alarm();
    void on_alarm();
    void do_housekeeping(Time now);
    void play_due_ticks();
    void publish_status() { monitor_.publish(options_, timeline_, {is_open(), paused_, clients_.size()}); }
    void announce_status();
    void on_world_replaced();

    /// Returns why it cannot, or an empty string.
    std::string seek(Tick tick);
    void finish_closing();
    void dismiss_clients();

    MatchOptions options_;
    Timeline timeline_;
    std::shared_ptr<Loop> loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    MatchMonitor monitor_;
    CommandQueue commands_;
    Feed feed_;
    Roster clients_;
    RateLimit scan_rate_;

    TickSchedule schedule_;
    Time next_housekeeping_;
    bool paused_ = false;
    bool broken_ = false;  // Its recording could not be read, so it can play no further.
    bool behind_ = false;  // Ticks were still due when the last turn of catching up ended.
    std::optional<Closing> closing_;
};

}  // namespace aurasim

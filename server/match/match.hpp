#pragma once

#include <mutex>

#include "server/match/access.hpp"
#include "server/match/feed.hpp"
#include "server/match/metrics.hpp"
#include "server/match/pace.hpp"
#include "server/match/rate_limit.hpp"
#include "server/match/responses.hpp"
#include "server/match/roster.hpp"
#include "server/match/server_limits.hpp"
#include "server/match/timeline.hpp"

namespace aurasim {

struct MatchOptions {
    std::string name = "default";
    bool step = false;
    double speed = 1;
    unsigned threads = 1;
    bool resumed = false;  ///< From a journal, so clients may have seen another history.
};

/// How a match ended, from best to worst: a hash of its replay differed, or a file could not be used.
enum class Ending : std::uint8_t { sound, mismatch, failed };

/// Why a match cannot run at this speed; empty if it can.
std::string objection_to_speed(double speed);

/// One world with its clock, its inputs and its clients. Unless noted, call it on its loop.
class Match : public std::enable_shared_from_this<Match> {
public:
    Match(MatchOptions options, Timeline timeline, std::shared_ptr<Loop> loop, const ServerLimits& limits,
          Metrics& metrics);

    /// For any thread.
    [[nodiscard]] const std::string& name() const { return options_.name; }
    [[nodiscard]] const std::shared_ptr<Loop>& loop() const { return loop_; }
    [[nodiscard]] pb::MatchStatus status() const;

    /// Whether it has lately played a tick or waited by design. For any thread.
    [[nodiscard]] bool is_healthy() const;

    void start();

    /// False if the match is closing.
    bool join(const std::shared_ptr<Session>& session);
    void leave(std::uint64_t session);

    /// Pumps that session again after the next commit, or in a moment.
    void wake_soon(std::shared_ptr<Session> session);
    void flush_sessions();
    [[nodiscard]] std::size_t view_work() const;

    [[nodiscard]] const World& world() const { return timeline_.world(); }
    [[nodiscard]] Feed& feed() { return feed_; }
    [[nodiscard]] pb::Transcript transcript() const { return timeline_.transcript(); }
    [[nodiscard]] bool is_open() const { return !closing_; }
    [[nodiscard]] bool takes_steps() const { return options_.step || paused_; }
    [[nodiscard]] bool at_end() const { return broken_ || timeline_.at_end(); }

    /// Commands in a commit are stamped with the coming tick, so it cannot be played until they are back.
    [[nodiscard]] bool is_waiting_for_disk() const { return waiting_for_disk_; }

    /// Journals a command, then applies it, then replies. With no command, it replies once all so far is
    /// in the journal.
    void submit(std::optional<pb::Line> command, const Grant& grant, Reply reply);

    void play_tick();

    /// Lets a due tick go before a client. A match that is behind catches up from its alarm alone, or every
    /// client's turn would cost a whole slice.
    void give_way_to_ticks() {
        if (!behind_) play_due_ticks();
    }

    /// What all its observers and players together may spend on scanning the world. Without it, connecting
    /// again would renew a client's own allowance.
    [[nodiscard]] RateLimit& scan_rate() { return scan_rate_; }

    pb::Response control(const pb::Control& request);
    void restore(const std::shared_ptr<World>& saved, const Reply& reply);

    /// Answers what it has taken, closes its files, says goodbye, and calls `done` when all have left.
    /// With `erase`, its journal goes.
    void close(std::string reason, bool erase, std::function<void(Ending)> done);

private:
    struct Submission {
        std::optional<pb::Line> command;
        Grant grant;
        Reply reply;
        std::optional<pb::Response> refusal{};
    };

    struct Closing {
        std::string reason;
        bool erase = false;
        std::function<void(Ending)> done;
        bool under_way = false;
        bool finished = false;
    };

    [[nodiscard]] bool is_running() const { return !takes_steps() && !at_end() && is_open(); }
    void wake();
    void play_due_ticks();
    void keep_views_within_budget();
    void set_alarm();
    void do_chores(Time now);
    void report_overrun(Time now);
    void report_once(const std::string& trouble, std::string& reported) const;
    void publish_status();
    void announce_status();
    void replace_world();
    void wake_sessions();

    // In match_commits.cpp.
    [[nodiscard]] std::optional<pb::Response> refusal_of(const pb::Line& command, const Grant& grant,
                                                         std::size_t& units) const;
    void take_batch();
    void commit_soon();
    void commit();
    void carry_out(const std::string& failure);
    void after_disk();
    void finish_closing();
    void dismiss_sessions();

    MatchOptions options_;
    Timeline timeline_;
    std::shared_ptr<Loop> loop_;
    const ServerLimits& limits_;
    Metrics& metrics_;
    Feed feed_;
    Roster roster_;
    std::map<std::uint64_t, std::shared_ptr<Session>> to_wake_;

    Pace pace_;
    bool paused_ = false;
    bool broken_ = false;
    bool behind_ = false;
    RateLimit scan_rate_;
    Time next_chores_;
    Time overrun_reported_at_;
    std::string mismatch_reported_;
    std::string recording_failure_reported_;
    std::string journal_failure_reported_;

    std::vector<Submission> queued_;
    std::vector<Submission> committing_;
    bool commit_is_posted_ = false;
    bool waiting_for_disk_ = false;
    std::vector<Task> after_disk_;
    std::optional<Closing> closing_;

    std::int64_t units_counted_ = 0;
    std::int64_t effects_counted_ = 0;
    std::atomic<Time> alive_at_;
    mutable std::mutex status_mutex_;
    pb::MatchStatus status_;
};

}  // namespace aurasim

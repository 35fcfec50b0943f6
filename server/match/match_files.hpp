#pragma once

#include "aurasim/v1/protocol.pb.h"
#include "server/match/commands/command_queue.hpp"
#include "server/match/match_monitor.hpp"
#include "server/match/match_options.hpp"
#include "server/match/timeline.hpp"
#include "server/record/format/save.hpp"

namespace aurasim {

/// Saves a match, restores it, starts and ends its recordings, and closes its files.
///
/// The files are written in the background, so most of these jobs take several steps on the match's loop. The
/// order of the steps decides what a restart finds after a crash. Call every method on that loop.
class MatchFiles {
public:
    /// What these jobs need from the match, beside what its queue does.
    class Owner : public CommandQueue::Owner {
    public:
        /// If the match can take a request now, this runs `work`. Otherwise `reply` gets the error, or
        /// `retry` runs once the disk is done.
        virtual void when_ready(const Reply& reply, Task retry, const Task& work) = 0;

        /// Both bring the status up to date. The second also tells the clients.
        virtual void publish_status() = 0;
        virtual void announce_status() = 0;

        /// Notes in the journal how the match runs, and the name that journaled_recording() gives.
        virtual void journal_pace() = 0;

        /// Answers with the status, once the change is in the journal.
        virtual void confirm_change(const Reply& reply) = 0;
        virtual void on_world_replaced() = 0;
    };

    MatchFiles(Owner& owner, const MatchOptions& options, Timeline& timeline, Loop& loop,
               MatchMonitor& monitor, CommandQueue& commands)
        : owner_(owner),
          options_(options),
          timeline_(timeline),
          loop_(loop),
          monitor_(monitor),
          commands_(commands),
          journaled_recording_(timeline.recording().name) {}

    /// Passes a copy of the world to `store`, or else an error to `reply`.
    void save(const std::function<void(Save)>& store, const Reply& reply);

    /// The same for the transcript, with the save that goes with it unless it is whole.
    void transcribe(const std::function<void(pb::Transcript, std::shared_ptr<const Save>)>& use,
                    const Reply& reply);

    /// Replaces the world by `saved`; see Timeline::prepare_to_restore().
    void restore(const std::shared_ptr<Save>& saved, const Reply& reply);

    /// Ends any recording, and starts one if `plan` has one. The answer is the status.
    void record(RecordingPlan plan, const Reply& reply);

    /// Closes the recording and then the journal, and answers the queued commands. With `erase`, the
    /// journal's files are removed. A match that has stopped writes nothing more of its world.
    ///
    /// At the end `done` runs on the loop with the journal's failure, if any. `done` must keep the match
    /// alive.
    void close(bool erase, const Journal::Done& done);

    /// The recording that the journal names. After record(), it changes only once the files are on disk.
    [[nodiscard]] const std::string& journaled_recording() const { return journaled_recording_; }

private:
    /// The later steps of record() and restore(). `ended` is the recorder that the request has ended, if any.
    void finish_recording_change(const std::shared_ptr<const Recorder>& ended, const Reply& reply);
    void adopt(Save& saved, const std::string& journal_failure, const RecordingPlan& plan,
               const std::shared_ptr<const Recorder>& ended, const Reply& reply);

    /// Notes how the recording ended, and returns the error for the request that ended it, if it is not
    /// whole.
    std::optional<pb::Response> check_ended(const Recorder* ended);

    /// The later step of close().
    void close_journal(bool erase, const Journal::Done& done);

    Owner& owner_;
    const MatchOptions& options_;
    Timeline& timeline_;
    Loop& loop_;
    MatchMonitor& monitor_;
    CommandQueue& commands_;
    std::string journaled_recording_;
};

/// What to tell a client who starts from `save`, and expects it to play by `expected`. Empty if all is as it
/// seems.
std::string save_notice(const Save& save, const Ruleset& expected);

/// The answer that tells it. It also logs the notice, if there is one.
pb::Response status_with_notice(pb::MatchStatus status, const std::string& notice);

}  // namespace aurasim

#pragma once

#include "server/match/match.hpp"
#include "server/record/format/stored_script.hpp"
#include "server/record/replays/replay_library.hpp"

namespace aurasim {

/// Never 0.
std::uint64_t random_match_id();

/// The loops and threads that matches run on. Tests supply fake ones.
struct Platform {
    std::function<std::shared_ptr<Loop>()> make_loop;

    /// Each call makes a new queue. The first kind is for short writes that commands wait for, the second for
    /// long work.
    std::function<Executor()> make_log_thread;
    std::function<Executor()> make_background;

    /// For the replays that observers and players open. Such loops share a thread of their own, so that no
    /// seek of theirs can delay another match.
    std::function<std::shared_ptr<Loop>()> make_guest_loop = make_loop;

    /// Gives a new MatchOptions::id.
    std::function<std::uint64_t()> make_match_id = random_match_id;
};

/// Builds matches, each with a journal if the server has one. Any thread may call it. It throws InputError.
class MatchFactory {
public:
    struct Setup {
        std::shared_ptr<const Ruleset> rules;
        std::shared_ptr<const Scenario> script{};  ///< The scenario, after the map's commands.
        std::shared_ptr<Folder> journal{};
        Tick segment_ticks = never;                  ///< See Journal::set_segment_ticks().
        std::shared_ptr<const Save> start{};         ///< What the script starts from; an empty world if null.
        std::shared_ptr<const BlockIndex> replay{};  ///< A recording to play, in place of a script.
        std::shared_ptr<ReplayLibrary> library{};
    };

    MatchFactory(Setup setup, Platform platform, const ServerLimits& limits, Metrics& metrics);

    [[nodiscard]] const std::shared_ptr<const Ruleset>& rules() const { return setup_.rules; }

    [[nodiscard]] Save starting_point() const {
        return setup_.start ? *setup_.start : Save{World(setup_.rules)};
    }
    [[nodiscard]] ReplayLibrary* library() const { return setup_.library.get(); }
    [[nodiscard]] bool journals(const MatchOptions& options) const {
        return setup_.journal && !options.temporary;
    }
    [[nodiscard]] bool plays_a_recording() const { return setup_.replay != nullptr; }

    /// The names of the matches in the journal. It warns of stray files there.
    [[nodiscard]] std::set<std::string> journaled() const;

    /// Whether a match that the journal holds is resumed, and whose options it then runs with.
    enum class Resume : std::uint8_t { no, with_these_options, as_it_ran };

    /// Starts a match from `start`, unless it is resumed.
    [[nodiscard]] std::shared_ptr<Match> open(MatchOptions options, Save start, bool scripted, Resume resume,
                                              const RecordingPlan& recording = {}) const;

    [[nodiscard]] std::shared_ptr<Match> fork(MatchOptions options, Timeline::Fork copy,
                                              const RecordingPlan& recording) const;

    /// With no `playback`, it plays Setup::replay.
    [[nodiscard]] std::shared_ptr<Match> replay(MatchOptions options,
                                                std::unique_ptr<Playback> playback = nullptr) const;

private:
    [[nodiscard]] std::shared_ptr<Match> resume_from(Recovery recovery, MatchOptions options, Resume resume,
                                                     RecordingPlan recording) const;

    /// Starts a new history. `parts` has the script and the recording's plan; for `origin`, see Transcript.
    [[nodiscard]] std::shared_ptr<Match> begin(MatchOptions options, Save start, Timeline::Parts parts,
                                               std::string_view origin) const;
    [[nodiscard]] std::unique_ptr<Journal> begin_journal(const MatchOptions& options, const Save& start,
                                                         const Timeline::Parts& parts) const;
    [[nodiscard]] std::shared_ptr<Match> make(MatchOptions options, Timeline timeline) const;

    /// The script that a resumed match began with. `digest` is the journal's, and is set if that had none.
    [[nodiscard]] std::shared_ptr<const Scenario> resumed_script(const std::string& match,
                                                                 std::uint64_t& digest) const;
    [[nodiscard]] std::unique_ptr<Journal> make_journal(const std::string& match, const World& world,
                                                        Journal::Start start, Executor keyframes) const;

    Setup setup_;
    StoredScript stored_script_;  // Of no lines, unless there is a journal.
    Platform platform_;
    const ServerLimits& limits_;
    Metrics& metrics_;
};

}  // namespace aurasim

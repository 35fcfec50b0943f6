#pragma once

#include "server/match/match.hpp"

namespace aurasim {

/// The loops and threads that matches run on. Tests supply fake ones.
struct Platform {
    std::function<std::shared_ptr<Loop>()> make_loop;

    /// Each call makes a new queue. The first kind is for short writes that commands wait for, the second for
    /// long work.
    std::function<Executor()> make_log_thread;
    std::function<Executor()> make_background;
};

/// Builds matches, each with a journal if the server has one. Any thread may call it. It throws InputError.
class MatchFactory {
public:
    struct Setup {
        std::shared_ptr<const Ruleset> rules;
        std::shared_ptr<const Scenario> script{};  ///< The scenario, after the map's commands.
        std::shared_ptr<Folder> journal{};
        Tick segment_ticks = never;            ///< See Journal::set_segment_ticks().
        std::shared_ptr<const World> start{};  ///< What the script starts from; an empty world if null.
    };

    /// Opens a recording, once it is known whether the match is a resumed one.
    using OpenRecording = std::function<std::shared_ptr<File>(bool resumed)>;

    MatchFactory(Setup setup, Platform platform, const ServerLimits& limits, Metrics& metrics)
        : setup_(std::move(setup)), platform_(std::move(platform)), limits_(limits), metrics_(metrics) {}

    [[nodiscard]] const std::shared_ptr<const Ruleset>& rules() const { return setup_.rules; }

    [[nodiscard]] World starting_world() const { return setup_.start ? *setup_.start : World(setup_.rules); }

    /// The names of the matches in the journal.
    [[nodiscard]] std::set<std::string> journaled() const;

    /// Whether a match that the journal holds is resumed, and whose options it then runs with.
    enum class Resume : std::uint8_t { no, with_these_options, as_it_ran };

    /// Starts a match from `world`, unless it is resumed.
    [[nodiscard]] std::shared_ptr<Match> open(MatchOptions options, World world, bool scripted, Resume resume,
                                              const OpenRecording& open_recording = {}) const;

    [[nodiscard]] std::shared_ptr<Match> replay(MatchOptions options,
                                                std::unique_ptr<Playback> playback) const;

private:
    [[nodiscard]] std::unique_ptr<Journal> make_journal(const JournalFiles& files, JournalPosition position,
                                                        Tick tick, const pb::file::Header& settings) const;

    Setup setup_;
    Platform platform_;
    const ServerLimits& limits_;
    Metrics& metrics_;
};

}  // namespace aurasim

#include "server/match/match_factory.hpp"

#include <fmt/format.h>

#include "server/record/compare_worlds.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {

std::set<std::string> MatchFactory::journaled() const {
    return setup_.journal ? JournalFiles::matches_in(*setup_.journal) : std::set<std::string>();
}

std::shared_ptr<Match> MatchFactory::open(MatchOptions options, World world, bool scripted, Resume resume,
                                          const OpenRecording& open_recording) const {
    const JournalFiles files(setup_.journal, options.name);
    std::optional<Recovery> recovery =
        setup_.journal && resume != Resume::no ? recover(files, setup_.rules) : std::nullopt;
    if (recovery) {
        for (const std::string& notice : recovery->notices) log::warning(notice);
        const std::string difference =
            first_difference(recovery->world.rules()->definitions(), world.rules()->definitions());
        if (!difference.empty()) {
            log::warning(
                fmt::format("match {} keeps the rules that its journal carries; they differ from the data "
                            "given, first in {}",
                            options.name, difference));
        }
        world = std::move(recovery->world);
        scripted = recovery->header.scripted();
        options.resumed = true;
        if (resume == Resume::as_it_ran) options.step = recovery->header.step();
        if (resume == Resume::as_it_ran && validate_speed(recovery->header.speed()).empty()) {
            options.speed = recovery->header.speed();
        }
        log::info(fmt::format("match {} resumes from its journal at tick {}", options.name, world.tick()));
    }

    Timeline::Parts parts;
    if (scripted) parts.script = setup_.script;
    if (open_recording) {
        parts.recorder = std::make_unique<Recorder>(open_recording(recovery.has_value()), world,
                                                    platform_.make_background());
    }
    if (setup_.journal) {
        pb::file::Header settings;
        settings.set_step(options.step);
        settings.set_speed(options.speed);
        settings.set_scripted(scripted);
        parts.journal =
            make_journal(files, recovery ? recovery->position : Journal::begin(files, world, settings),
                         world.tick(), settings);
    }
    Timeline timeline(std::move(world), std::move(parts),
                      recovery ? recovery->pending : std::vector<pb::Line>());
    return std::make_shared<Match>(std::move(options), std::move(timeline), platform_.make_loop(), limits_,
                                   metrics_);
}

std::unique_ptr<Journal> MatchFactory::make_journal(const JournalFiles& files, JournalPosition position,
                                                    Tick tick, const pb::file::Header& settings) const {
    // On a full disk a flush fails twice a second, so only about one failure a minute is logged.
    const auto on_failure = [&metrics = metrics_](const std::string& failure) {
        constexpr std::uint64_t logged_one_in = 120;
        if (metrics.storage_failures++ % logged_one_in == 0) log::error(failure);
    };
    auto journal = std::make_unique<Journal>(
        files, position, tick, settings,
        JournalThreads{platform_.make_log_thread(), platform_.make_background()}, on_failure);
    journal->set_segment_ticks(setup_.segment_ticks);
    return journal;
}

std::shared_ptr<Match> MatchFactory::replay(MatchOptions options, std::unique_ptr<Playback> playback) const {
    World world = playback->seek(playback->first_tick());
    Timeline::Parts parts;
    parts.playback = std::move(playback);
    return std::make_shared<Match>(std::move(options), Timeline(std::move(world), std::move(parts)),
                                   platform_.make_loop(), limits_, metrics_);
}

}  // namespace aurasim

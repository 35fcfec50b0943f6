#include "server/match/match_factory.hpp"

#include <fmt/format.h>
#include <random>

#include "server/record/diff/compare_worlds.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// What a journal's keyframes say about how the match runs.
pb::file::Header settings_of(const MatchOptions& options, bool scripted, std::uint64_t script_digest,
                             const RecordingPlan& recording) {
    pb::file::Header settings;
    settings.set_step(options.step);
    settings.set_match_id(options.id);
    settings.set_speed(options.speed);
    settings.set_scripted(scripted);
    settings.set_script_digest(scripted ? script_digest : 0);
    *settings.mutable_pace() = make_pace(options.paused, options.resumed_speed.value_or(options.speed),
                                         options.speed, recording.name);
    return settings;
}

void resume_options(const pb::file::Header& header, bool as_it_ran, MatchOptions& options) {
    options.resumed = true;
    if (as_it_ran) options.step = header.step();
    if (as_it_ran && validate_speed(header.speed()).empty()) options.speed = header.speed();
    options.paused = header.pace().paused();
    // A speed set by `control` is kept, unless the operator has since given another.
    if (header.pace().started_speed() == options.speed && validate_speed(header.pace().speed()).empty()) {
        options.resumed_speed = header.pace().speed();
    }
}

/// A recording that starts with the recovered ticks that the earlier recording lacks.
std::unique_ptr<Recorder> resume_recording(Recovery& recovery, const RecordingPlan& recording,
                                           Executor background) {
    const World& first = recovery.kept ? recovery.kept->start : recovery.world;
    if (recording.recorded_until < first.tick() && !recovery.header.starts_history()) {
        log::warning(
            fmt::format("the earlier recording ends before tick {}, and the new one starts from the keyframe "
                        "of tick {}; no recording has the ticks between",
                        recording.recorded_until, first.tick()));
    }
    auto recorder = std::make_unique<Recorder>(recording, first, std::move(background));
    if (recovery.kept) recorder->add_played(recovery.kept->played.take(), recovery.world);
    return recorder;
}

}  // namespace

std::uint64_t random_match_id() {
    thread_local std::mt19937_64 random(std::uint64_t{std::random_device{}()} << 32U |
                                        std::random_device{}());
    return random() | 1U;
}

MatchFactory::MatchFactory(Setup setup, Platform platform, const ServerLimits& limits, Metrics& metrics)
    : setup_(std::move(setup)),
      stored_script_(setup_.journal && setup_.script ? StoredScript(*setup_.script)
                                                     : StoredScript(Scenario())),
      platform_(std::move(platform)),
      limits_(limits),
      metrics_(metrics) {}

std::set<std::string> MatchFactory::journaled() const {
    if (!setup_.journal) return {};
    JournalFiles::Listing listing = JournalFiles::list(*setup_.journal);
    for (const std::string& file : listing.strays) {
        log::warning(fmt::format("{}/{}: ignored, since the journal gives no file such a name",
                                 setup_.journal->name(), file));
    }
    for (const std::string& match : listing.only_logs) {
        log::warning(
            fmt::format("{}: match {} has logs and no keyframe, so it counts as closed. If it was not, put "
                        "its keyframe back before a new match takes the name",
                        setup_.journal->name(), match));
    }
    return std::move(listing.matches);
}

std::shared_ptr<Match> MatchFactory::open(MatchOptions options, Save start, bool scripted, Resume resume,
                                          const RecordingPlan& recording) const {
    if (setup_.journal && resume != Resume::no) {
        const JournalFiles files(setup_.journal, options.name);
        if (auto recovery = recover(files, setup_.rules, recording.recorded_until)) {
            const std::string recorded_as = recovery->header.pace().recording();
            if (recorded_as.empty())
                return resume_from(std::move(*recovery), std::move(options), resume, recording);
            if (recording.open) {
                throw InputError(
                    fmt::format("{}: match {} is being recorded as {}, and can have only one recording. "
                                "Leave out --record",
                                setup_.journal->name(), options.name, quote(recorded_as)));
            }
            if (!setup_.library || !is_valid_name(recorded_as)) {
                throw InputError(fmt::format(
                    "{}: match {} is being recorded as {}, so it needs its --replays folder to go on",
                    setup_.journal->name(), options.name, quote(recorded_as)));
            }
            // Only now is it known which ticks the recording lacks, so they are played a second time.
            const RecordingPlan plan = setup_.library->plan_to_resume(recorded_as);
            return resume_from(recover(files, setup_.rules, plan.recorded_until).value(), std::move(options),
                               resume, plan);
        }
    }
    // A journal's keyframe can be loaded as a save. Its flag is about a script that this match does not
    // follow.
    start.header.clear_mid_tick();
    Timeline::Parts parts;
    if (scripted) parts.script = setup_.script;
    parts.recording = recording;
    return begin(std::move(options), std::move(start), std::move(parts), "began from a save");
}

std::shared_ptr<Match> MatchFactory::fork(MatchOptions options, Timeline::Fork copy,
                                          const RecordingPlan& recording) const {
    Timeline::Parts parts;
    parts.script = std::move(copy.script);
    parts.recording = recording;
    return begin(std::move(options), std::move(copy.save), std::move(parts), "began as a fork");
}

std::shared_ptr<Match> MatchFactory::begin(MatchOptions options, Save start, Timeline::Parts parts,
                                           std::string_view origin) const {
    if (options.id == 0) options.id = platform_.make_match_id();
    parts.recording.match_id = options.id;
    parts.checks_expectations = options.name == default_match;
    // The recorder and the keyframes share a queue; see Timeline::start_segment().
    parts.background = platform_.make_background();
    try {
        if (journals(options)) parts.journal = begin_journal(options, start, parts);
        // The recording comes last, so that a match that cannot start leaves none.
        if (parts.recording.open)
            parts.recorder = std::make_shared<Recorder>(parts.recording, start.world, parts.background);
    } catch (const InputError&) {
        if (journals(options)) JournalFiles(setup_.journal, options.name).remove_all();
        throw;
    }
    Transcript transcript(start, origin, !options.temporary);
    return make(std::move(options), Timeline(std::move(start), std::move(parts), std::move(transcript)));
}

std::unique_ptr<Journal> MatchFactory::begin_journal(const MatchOptions& options, const Save& start,
                                                     const Timeline::Parts& parts) const {
    // A fork of a resumed match may follow another script than the server's.
    std::optional<StoredScript> own;
    const StoredScript& script =
        !parts.script || parts.script == setup_.script ? stored_script_ : own.emplace(*parts.script);
    const pb::file::Header settings =
        settings_of(options, parts.script != nullptr, script.digest, parts.recording);
    pb::file::Header first = settings;
    *first.mutable_applied_lines() = start.header.applied_lines();
    first.set_mid_tick(start.header.mid_tick());
    const JournalPosition position = Journal::begin({setup_.journal, options.name}, start.world, first,
                                                    parts.script ? std::string_view(script.file) : "");
    return make_journal(options.name, start.world, {position, settings, first.mid_tick()}, parts.background);
}

std::shared_ptr<Match> MatchFactory::make(MatchOptions options, Timeline timeline) const {
    std::shared_ptr<Loop> loop = options.guest ? platform_.make_guest_loop() : platform_.make_loop();
    return std::make_shared<Match>(std::move(options), std::move(timeline), std::move(loop), limits_,
                                   metrics_);
}

std::shared_ptr<Match> MatchFactory::resume_from(Recovery recovery, MatchOptions options, Resume resume,
                                                 RecordingPlan recording) const {
    const pb::file::Header& header = recovery.header;
    for (const std::string& notice : recovery.notices) log::warning(notice);
    const std::string difference =
        first_difference(recovery.world.rules()->definitions(), setup_.rules->definitions());
    if (!difference.empty()) {
        log::info(fmt::format(
            "match {} keeps the rules that its journal carries; they differ from the data given, first in {}",
            options.name, difference));
    }
    resume_options(header, resume == Resume::as_it_ran, options);

    Timeline::Parts parts;
    parts.background = platform_.make_background();
    parts.checks_expectations = options.name == default_match;
    recording.match_id = options.id = header.match_id() != 0 ? header.match_id() : platform_.make_match_id();
    std::uint64_t digest = header.script_digest();
    if (header.scripted()) parts.script = resumed_script(options.name, digest);
    if (recording.open) parts.recorder = resume_recording(recovery, recording, parts.background);
    parts.journal =
        make_journal(options.name, recovery.world,
                     {recovery.position, settings_of(options, header.scripted(), digest, recording),
                      header.mid_tick() || !recovery.pending.empty()},
                     parts.background);
    parts.recording = std::move(recording);
    log::info(fmt::format("match {} resumes from its journal at tick {}{}", options.name,
                          recovery.world.tick(), options.paused ? ", paused" : ""));
    Timeline timeline({std::move(recovery.world), header}, std::move(parts),
                      std::move(recovery.transcript.value()), recovery.pending);
    return make(std::move(options), std::move(timeline));
}

std::shared_ptr<const Scenario> MatchFactory::resumed_script(const std::string& match,
                                                             std::uint64_t& digest) const {
    const JournalFiles files(setup_.journal, match);
    if (digest == 0) {
        log::warning(
            fmt::format("the journal of match {} is from the first release, and does not hold its scenario; "
                        "the match goes on with the one given",
                        match));
        Journal::write_script(files, stored_script_.file);
        digest = stored_script_.digest;
    }
    if (digest == stored_script_.digest) return setup_.script;
    log::info(
        fmt::format("match {} keeps the scenario and map that it began with; those given now are different, "
                    "and only new matches use them",
                    match));
    if (digest == StoredScript(Scenario()).digest) return nullptr;
    return std::make_shared<const Scenario>(load_script(files.folder().open(files.script())));
}

std::unique_ptr<Journal> MatchFactory::make_journal(const std::string& match, const World& world,
                                                    Journal::Start start, Executor keyframes) const {
    // On a full disk a flush fails twice a second, so only about one failure a minute is logged.
    const auto on_failure = [&metrics = metrics_](const std::string& failure) {
        constexpr std::uint64_t logged_one_in = 120;
        if (metrics.storage_failures++ % logged_one_in == 0) log::error(failure);
    };
    auto journal = std::make_unique<Journal>(
        JournalFiles(setup_.journal, match), world, std::move(start),
        JournalThreads{platform_.make_log_thread(), std::move(keyframes)}, on_failure);
    journal->set_segment_ticks(setup_.segment_ticks);
    return journal;
}

std::shared_ptr<Match> MatchFactory::replay(MatchOptions options, std::unique_ptr<Playback> playback) const {
    if (!playback) playback = std::make_unique<Playback>(*setup_.replay);
    Save start{playback->seek(playback->first_tick())};
    Timeline::Parts parts;
    parts.playback = std::move(playback);
    Transcript transcript(start, {}, false);
    transcript.give_up("the match plays a recording");
    return make(std::move(options), Timeline(std::move(start), std::move(parts), std::move(transcript)));
}

}  // namespace aurasim

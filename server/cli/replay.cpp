#include <fmt/format.h>

#include "server/cli/inputs.hpp"
#include "server/output/output.hpp"
#include "server/output/printer.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/replays/playback.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// Says how the lines that follow give the same world again.
void print_scenario_heading(const World& start, Tick end) {
    print_line(fmt::format("# Play this on the same data and rules, with: aurasim run FILE --until {}",
                           std::max<Tick>(end, 1) - 1));
    if (start.tick() == 0 && start.unit_count() == 0) return;
    const std::string lack = fmt::format(
        "The world already had {} at tick {}, so this scenario also needs --load with a save of that moment.",
        counted(start.unit_count(), "unit"), start.tick());
    print_line("# " + lack);
    log::warning(lack);
}

/// The lines of tick 0 without those that `run --map` adds again.
std::span<const NumberedLine> without_map(CommonOptions common, std::span<const NumberedLine> lines) {
    if (!lines.empty() && lines.front().number == 0 && lines.front().line->has_seed())
        common.seed = lines.front().line->seed().value();
    Scenario opening;
    add_map(open_game(common), opening);
    const auto digest = [](const NumberedLine& each) { return digest_of(*each.line); };
    const std::size_t count = opening.lines().size();
    if (count > lines.size() || !std::ranges::equal(opening.lines(), lines.first(count), {}, digest, digest))
        throw InputError(
            "the recording does not start as this map does; give the --data, --map and --no-script that it "
            "was made with");
    print_line(fmt::format("# Give it the same --map too, and --seed {}.", common.seed.value_or(0)));
    return lines.subspan(count);
}

Exit play_recording(const CommonOptions& common, const ReplayOptions& options, Playback& playback) {
    const BlockIndex& index = playback.index();
    const Tick first = options.from.value_or(playback.first_tick());
    const Tick end = std::min(playback.end_tick(), options.until.value_or(limits::tick) + 1);
    const std::string state = index.is_whole() ? "" : fmt::format(", and is {}", index.describe_ending());
    if (first < playback.first_tick() || first > end || (first == end && (options.from || options.until))) {
        throw InputError(fmt::format(
            "{}: no tick of it is within --from and --until: it holds {} from tick {}{}", index.name(),
            counted(playback.end_tick() - playback.first_tick(), "tick"), playback.first_tick(), state));
    }

    World world = playback.seek(first);
    world.set_threads(options.threads);
    if (options.combat) world.set_combat_events(CombatEvents::visible);
    Printer printer(world, common.json, verbosity_of(options.quiet, options.answers));
    if (options.as_scenario) print_scenario_heading(world, end);
    for (Progress progress("playing"); world.tick() < end;
         progress(static_cast<double>(world.tick() - first) / (end - first))) {
        playback.play(world, options.as_scenario ? nullptr : &printer);
        if (options.as_scenario) {
            const bool starts_with_map = world.tick() == 0 && !common.map.empty();
            for (const NumberedLine& each :
                 starts_with_map ? without_map(common, playback.lines()) : playback.lines())
                print_line(to_json(*each.line));
        }
        world.advance();
    }
    flush_output();
    if (index.ending() > BlockIndex::Ending::cut) {
        throw InputError(
            fmt::format("{}: the recording is {}; only the ticks before {} are sound. Get a fresh copy",
                        index.name(), index.describe_ending(), playback.end_tick()));
    }
    if (end == playback.end_tick()) playback.check_end(world);
    if (!options.as_scenario) printer.print_end(world);
    if (!playback.mismatch().empty()) log::error(playback.mismatch());
    if (!index.is_whole()) {
        log::warning(fmt::format("{}: the recording is {}; its valid part ends before tick {}", index.name(),
                                 index.describe_ending(), playback.end_tick()));
    }
    return index.is_whole() && playback.mismatch().empty() && !printer.has_failures() ? Exit::done
                                                                                      : Exit::with_findings;
}

}  // namespace

Exit replay_recording(const CommonOptions& common, const ReplayOptions& options) {
    try {
        Playback playback{BlockIndex(open_for_reading(options.file))};
        if (!playback.notice().empty()) log::warning(playback.notice());
        note_carried_rules(common, options.file, *playback.rules());
        return play_recording(common, options, playback);
    } catch (const EmptyRecording& error) {
        log::warning(error.what());
        return Exit::with_findings;
    }
}

}  // namespace aurasim

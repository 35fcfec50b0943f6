#include <fmt/format.h>

#include "server/cli/inputs.hpp"
#include "server/output/csv.hpp"
#include "server/output/output.hpp"
#include "server/output/output_files.hpp"
#include "server/output/printer.hpp"
#include "server/output/time_plot.hpp"
#include "server/record/format/save.hpp"
#include "server/record/replays/recorder.hpp"
#include "server/runtime/log.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// What a run writes besides its standard output.
class RunFiles {
public:
    RunFiles(const RunOptions& options, const World& world, std::optional<TimePlot> plot)
        : options_(options),
          files_({{options.save, OutputKind::save},
                  {options.record, OutputKind::recording},
                  {options.csv, OutputKind::csv},
                  {options.plot.file, OutputKind::plot}}),
          plot_(std::move(plot)) {
        if (const auto file = files_.at(options.record)) recorder_.emplace(file, world);
        if (const auto file = files_.at(options.csv)) csv_.emplace(*file);
    }

    /// Ends a simulated tick.
    void advance(World& world, std::span<const NumberedLine> lines) {
        if (csv_ && world.tick() % options_.csv_every == 0) csv_->add_tick(world);
        if (plot_) plot_->add_tick(world);
        if (!recorder_) return world.advance();
        const std::uint64_t hash = world.tick_hash();
        world.advance();
        recorder_->add_lines(lines);
        recorder_->end_tick(world, hash);
    }

    void finish(const World& world, const pb::file::Header& save_header) {
        if (const auto file = files_.at(options_.save)) write_save(*file, world, save_header);
        if (recorder_) recorder_->finish(world);
        if (csv_) csv_->flush();
        if (plot_) files_.at(options_.plot.file)->append(to_svg(plot_->chart()));
        files_.commit();
    }

private:
    const RunOptions& options_;
    OutputFiles files_;
    std::optional<Recorder> recorder_;
    std::optional<CsvWriter> csv_;
    std::optional<TimePlot> plot_;
};

}  // namespace

Exit run_scenario(const CommonOptions& common, const RunOptions& options) {
    check_distinct_files({options.record, options.csv, options.plot.file}, {options.load});
    check_distinct_files({options.save, options.record, options.csv, options.plot.file},
                         {options.scenario, common.map});
    auto [start, scenario, data_digests] =
        open_start(common, options.scenario, options.load, common.uses_demo() && options.load.empty());
    World& world = start.world;
    world.set_threads(options.threads);
    if (options.combat) world.set_combat_events(CombatEvents::visible);
    const Tick first = world.tick();
    const Tick end = std::max(first, options.until.value_or(scenario.last_tick()) + 1);
    if (options.until && *options.until + 1 < first) {
        throw InputError(fmt::format("--until {}: that tick is already played; {} goes on at tick {}",
                                     *options.until, options.load, first));
    }

    std::optional<TimePlot> plot;
    if (!options.plot.file.empty()) plot.emplace(options.plot, scenario, first, end);
    auto files = std::make_unique<RunFiles>(options, world, std::move(plot));
    log::info("rules: " + describe_rules(world.rules()->switches()));
    Printer printer(world, common.json, verbosity_of(options.quiet, options.answers));
    Progress progress("playing");
    while (world.tick() < end) {
        const std::span<const NumberedLine> lines = scenario.lines_of(world.tick());
        play_tick(world, lines, &printer);
        files->advance(world, lines);
        progress(static_cast<double>(world.tick() - first) / (end - first));
    }
    flush_output();
    files->finish(world, end == first ? start.header : pb::file::Header());
    files.reset();
    const auto unchecked = std::ranges::count_if(scenario.lines(), [&](const NumberedLine& each) {
        return each.line->has_expect() && each.line->tick() >= end;
    });
    if (unchecked != 0)
        log::warning(fmt::format("--until leaves {} unchecked, which counts as a failure",
                                 counted(static_cast<std::size_t>(unchecked), "expectation")));
    printer.print_end(world);
    return printer.has_failures() || unchecked != 0 ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim

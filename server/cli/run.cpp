#include <fmt/format.h>

#include "server/cli/csv.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/interrupts.hpp"
#include "server/cli/output.hpp"
#include "server/cli/printer.hpp"
#include "server/record/draft_file.hpp"
#include "server/record/recorder.hpp"
#include "server/record/save.hpp"

namespace aurasim {
namespace {

std::vector<std::string> drafts_of(const RunOptions& options) {
    std::vector<std::string> drafts;
    for (const std::string& path : {options.save, options.record, options.csv}) {
        if (!path.empty()) drafts.push_back(DraftFile::draft_path(path));
    }
    return drafts;
}

/// The output files of a run. All are opened before the first tick, so a bad path fails early. They are
/// drafts until finish(), so a failed run damages no older file.
class RunFiles {
public:
    RunFiles(const RunOptions& options, const World& world)
        : on_interrupt_(drafts_of(options)), csv_every_(options.csv_every) {
        if (!options.save.empty()) save_.emplace(options.save);
        if (!options.record.empty()) recorder_.emplace(recording_.emplace(options.record).file(), world);
        if (!options.csv.empty()) csv_.emplace(*table_.emplace(options.csv).file());
    }

    /// Ends a simulated tick.
    void advance(World& world, std::span<const NumberedLine> lines) {
        if (csv_ && world.tick() % csv_every_ == 0) csv_->add_tick(world);
        if (!recorder_) return world.advance();
        const std::uint64_t hash = world.tick_hash();
        world.advance();
        recorder_->add_lines(lines);
        recorder_->end_tick(world, hash);
    }

    void finish(const World& world, const pb::file::Header& save_header) {
        if (save_) write_save(*save_->file(), world, save_header);
        if (recorder_) recorder_->finish(world);
        if (csv_) csv_->flush();
        // So that either all files are replaced, or none.
        RemoveOnInterrupt::ignore_signals();
        for (std::optional<DraftFile>* draft : {&save_, &recording_, &table_}) {
            if (*draft) (*draft)->commit();
        }
    }

private:
    RemoveOnInterrupt on_interrupt_;
    std::optional<DraftFile> save_, recording_, table_;
    std::optional<Recorder> recorder_;
    std::optional<CsvWriter> csv_;
    Tick csv_every_;
};

}  // namespace

Exit run_scenario(const CommonOptions& common, const RunOptions& options) {
    check_distinct_files({options.record, options.csv}, {options.load});
    check_distinct_files({options.save, options.record, options.csv}, {options.scenario, common.map});
    auto [start, scenario] =
        open_start(common, options.scenario, options.load, common.uses_demo() && options.load.empty());
    World& world = start.world;
    world.set_threads(options.threads);
    const Tick first = world.tick();
    const Tick end = std::max(first, options.until.value_or(scenario.last_tick()) + 1);
    if (options.until && *options.until + 1 < first) {
        throw InputError(fmt::format("--until {}: that tick is already played; {} goes on at tick {}",
                                     *options.until, options.load, first));
    }

    auto files = std::make_unique<RunFiles>(options, world);
    Printer printer(world, common.json, options.quiet);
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
    printer.print_end(world);
    return printer.rejections() == 0 ? Exit::done : Exit::with_findings;
}

}  // namespace aurasim

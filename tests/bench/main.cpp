// Prints the tables of docs/performance.md. Usage: aurasim_bench [GAME_DATA], or --only WORKLOAD for
// profiling.
#include <fmt/format.h>

#include <future>
#include <map>

#include "sim/load/game.hpp"
#include "tests/bench/cases.hpp"
#include "tests/bench/clients.hpp"
#include "tests/bench/fights.hpp"
#include "tests/bench/hosts.hpp"
#include "tests/bench/measure.hpp"
#include "tests/bench/scripts.hpp"

namespace aurasim::bench {
namespace {

void take_turns(const std::vector<Contender*>& contenders) {
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        fmt::print(stderr, "stretch {} of {}\n", stretch, stretches);
        for (Contender* contender : contenders) contender->time_stretch();
    }
}

void print_row(const Case& each, const WorldContender& world) {
    const double median = world.seconds.median();
    fmt::print("| {} | {:.3f} | {:.3f} | {:.3f} | {:.1f} | {:.0f} | {:.1f}% |\n", each.name, 1e3 * median,
               1e3 * world.seconds.mean(), 1e3 * world.seconds.percentile(0.99),
               1e9 * median / static_cast<double>(each.units), world.events_per_tick(),
               100 * world.walking_share());
}

void run_alone(const Case& each) {
    WorldContender world(each.shape, each.units, each.threads);
    take_turns({&world});
    print_row(each, world);
}

/// Prints the first table, and gives the times of each row.
std::map<std::string_view, Samples> time_ticks() {
    struct Baseline {
        std::string_view name;
        double units;
        std::unique_ptr<Contender> contender;
    };
    // In its first tick this one compares all pairs of units, which takes minutes. So it is set up beside the
    // others.
    fmt::print(stderr, "setting up the worlds\n");
    auto reference_war = std::async(std::launch::async, reference_contender, Shape::war, 100'000);
    std::map<std::string_view, WorldContender> worlds;
    std::vector<Contender*> all;
    all.reserve(cases.size() + 4);
    for (const Case& each : cases) {
        all.push_back(&worlds.try_emplace(each.name, each.shape, each.units, each.threads).first->second);
    }
    const std::array<Baseline, 4> baselines{{
        {"reference, armies 100k", 1e5, reference_contender(Shape::armies, 100'000)},
        {"reference, pile", 1e4, reference_contender(Shape::pile, 10'000)},
        {"reference, war", 1e5, reference_war.get()},
        {"memory floor, 1M", 1e6, memory_floor_contender(million)},
    }};
    for (const Baseline& baseline : baselines) all.push_back(baseline.contender.get());
    take_turns(all);
    if (worlds.at("armies 1M").hash() != worlds.at("armies 1M, 2 threads").hash()) {
        throw std::logic_error("two threads gave another world");
    }

    fmt::print(
        "| Workload | Median ms | Mean ms | p99 ms | ns a unit | Events a tick | Walking "
        "|\n|---|--:|--:|--:|--:|--:|--:|\n");
    std::map<std::string_view, Samples> times;
    for (const Case& each : cases) {
        print_row(each, worlds.at(each.name));
        times[each.name] = worlds.at(each.name).seconds;
    }
    for (const auto& [name, units, contender] : baselines) {
        const double median = (times[name] = contender->seconds).median();
        fmt::print("| {} | {:.3f} | | | {:.2f} | | |\n", name, 1e3 * median, 1e9 * median / units);
    }
    return times;
}

class Targets {
public:
    void at_least(std::string_view measure, double value, double must, std::string_view unit) {
        row(measure, value, value >= must, fmt::format("at least {}{}", must, unit), unit);
    }
    void at_most(std::string_view measure, double value, double must, std::string_view unit) {
        row(measure, value, value <= must, fmt::format("at most {}{}", must, unit), unit);
    }
    static void only_tell(std::string_view measure, double value, std::string_view unit) {
        fmt::print("| {} | {:.3g}{} | | |\n", measure, value, unit);
    }
    [[nodiscard]] bool all_hold() const { return all_hold_; }

private:
    void row(std::string_view measure, double value, bool holds, const std::string& must,
             std::string_view unit) {
        fmt::print("| {} | {:.3g}{} | {} | {} |\n", measure, value, unit, must, holds ? "yes" : "**no**");
        static_cast<void>(std::fflush(stdout));
        all_hold_ = all_hold_ && holds;
    }

    bool all_hold_ = true;
};

void check_extras(Targets& targets) {
    const Extras extras = measure_extras(million);
    targets.at_most("recording armies 1M, hashes included, adds", 100 * extras.recording_share, 20, "%");
    targets.at_most("a packed frame, size of an event", extras.packed_bytes, 5, " B");
    targets.at_most("a packed frame, time for an event", 1e9 * extras.packed_seconds, 25, " ns");
    targets.at_most("saving a million units", extras.save_seconds, 1.5, " s");
    targets.at_most("loading them", extras.load_seconds, 1.5, " s");
    targets.at_most("their snapshot, on the tick's thread", 1e3 * extras.snapshot_seconds, 90, " ms");
    targets.at_most("their keyframe, on the tick's thread", 1e3 * extras.keyframe_seconds, 90, " ms");
    targets.at_most("slowest seek in ten hours of melee", time_seek(), 1, " s");
    for (const auto& [name, shape] : {std::pair("battle", Shape::battle), std::pair("pile", Shape::pile),
                                      std::pair("crowd", Shape::crowd), std::pair("camp", Shape::camp)}) {
        targets.at_most(fmt::format("slowest seek in a {} of 100,000", name), time_large_seek(shape), 1,
                        " s");
    }
}

void check_clients(Targets& targets, const std::string& game_data) {
    const ClientCosts costs = measure_clients(game_data);
    const auto named = [](std::string_view name, Compared times) {
        return fmt::format("{} ({:.4g} and {:.4g} µs)", name, 1e6 * times.measured, 1e6 * times.baseline);
    };
    const auto cheaper = [&](std::string_view name, Compared times, double must) {
        targets.at_least(named(name, times), times.baseline / times.measured, must, "x");
    };
    const auto within = [&](std::string_view name, Compared times, double must) {
        targets.at_most(named(name, times), times.measured / times.baseline, must, "x");
    };
    cheaper("a bot's step as a batch, cheaper than as single requests", costs.bot_step, 3);
    within("that step from Python in-process, against the library", costs.python_step, 10);
    within("10,000 places as columns over TCP, against the library", costs.place_columns, 3);
    Targets::only_tell(named("the same as a batch of commands", costs.place_commands),
                       costs.place_commands.measured / costs.place_commands.baseline, "x");
    within("a fork, against a copy of the world", costs.fork, 10);
    within("a reset, against a copy of the world", costs.reset, 10);
    targets.at_most(fmt::format("a packed track (a plain one is {:.0f} B)", costs.track_bytes),
                    costs.packed_track_bytes, 8, " B");
    cheaper("reading a scenario line, cheaper than protobuf", costs.read_line, 4);
    cheaper("printing an event, cheaper than protobuf", costs.print_event, 4);
}

void check_fights(Targets& targets) {
    const FightCosts costs = measure_fights();
    targets.at_most("a trial of 12 against 12, against its ticks in the library",
                    costs.trial.measured / costs.trial.baseline, 1.3, "x");
    targets.at_least("trials on two threads, against one", costs.threads.baseline / costs.threads.measured,
                     1.7, "x");
}

void check_scripts(Targets& targets, const std::string& game_data) {
    const ScriptCosts costs = measure_scripts(game_data);
    const std::string_view measure = "loading a map with a script of 1 MB, against without";
    const double ratio = costs.megabyte.measured / costs.megabyte.baseline;
    // The demo's tables are too small to stand for the game's.
    game_data.empty() ? Targets::only_tell(measure, ratio, "x") : targets.at_most(measure, ratio, 3, "x");
    targets.at_most("a script of 10 MB, against 1 MB", costs.tenfold.measured / costs.tenfold.baseline, 12,
                    "x");
}

void check_hosts(Targets& targets, const std::string& game_data) {
    const HostCosts costs = measure_hosts(game_data);
    const auto within_twice = [&](std::string_view name, Compared times) {
        targets.at_most(
            fmt::format("{} ({:.4g} and {:.4g} µs)", name, 1e6 * times.measured, 1e6 * times.baseline),
            times.measured / times.baseline, 2, "x");
    };
    within_twice("a C host's frame with an 8-tick rollback, against copies of a World", costs.rollback);
    targets.at_most("events after a restore that changes nothing",
                    static_cast<double>(costs.events_after_restore), 0, "");
    within_twice("a step of 1,024 worlds from Python, against its ticks in the library", costs.worlds);
    targets.at_least("that step on two threads, against one", costs.threads.baseline / costs.threads.measured,
                     1.7, "x");
}

bool run_all(const std::string& game_data) {
    const double memory = measure_memory(million);
    const std::map<std::string_view, Samples> times = time_ticks();
    const auto median = [&](std::string_view name) { return times.at(name).median(); };
    fmt::print("\n| Measure | Measured | Must be | Holds |\n|---|--:|--:|---|\n");
    Targets targets;
    targets.at_least("armies 100k, faster than the reference",
                     median("reference, armies 100k") / median("armies 100k"), 50, "x");
    targets.at_most("armies 1M against the floor", median("armies 1M") / median("memory floor, 1M"), 20, "x");
    targets.at_most("cost of a unit, 1M against 10k", median("armies 1M") / median("armies 10k") / 100, 2.5,
                    "x");
    targets.at_least("pile, faster than the reference", median("reference, pile") / median("pile"), 40, "x");
    targets.at_least("calm, cheaper than armies 1M", median("armies 1M") / median("calm"), 3, "x");
    targets.at_most("custom against armies 100k", median("custom") / median("armies 100k"), 3, "x");
    targets.at_most("churn against armies 100k", median("churn") / median("armies 100k"), 3, "x");
    targets.at_most("retail 100k against armies 100k", median("retail 100k") / median("armies 100k"), 4, "x");
    targets.at_most("retail 1M against retail 100k", median("retail 1M") / median("retail 100k"), 15, "x");
    // Research falls in one tick of ten, which a median would leave out.
    const auto mean = [&](std::string_view name) { return times.at(name).mean(); };
    targets.at_most("battle against armies 100k, by means", mean("battle") / mean("armies 100k"), 3, "x");
    targets.at_most("battle 1M against battle, by means", mean("battle 1M") / mean("battle"), 15, "x");
    targets.at_most("crowd 20k against crowd 2k, by means", mean("crowd 20k") / mean("crowd 2k"), 20, "x");
    targets.at_most("camp 20k against camp 2k, by means", mean("camp 20k") / mean("camp 2k"), 20, "x");
    targets.at_most("war against armies 100k, by means", mean("war") / mean("armies 100k"), 10, "x");
    targets.at_least("war, faster than the reference", mean("reference, war") / mean("war"), 30, "x");
    targets.at_most("war 1M against war, by means", mean("war 1M") / mean("war"), 15, "x");
    targets.at_most("p99 against median, armies 1M",
                    times.at("armies 1M").percentile(0.99) / median("armies 1M"), 2, "x");
    targets.at_least("two threads against one, armies 1M",
                     median("armies 1M") / median("armies 1M, 2 threads"), 1.4, "x");
    targets.at_most("memory for a million units", memory / 1e6, 400, " MB");
    check_extras(targets);
    check_fights(targets);
    check_scripts(targets, game_data);
    check_hosts(targets, game_data);
    check_clients(targets, game_data);
    if (game_data.empty()) return targets.all_hold();
    Samples loads;
    for (int round = 0; round < 9; ++round) loads.add(seconds_of([&] { load_game({.data = {game_data}}); }));
    targets.at_most("loading the game data", 1e3 * loads.median(), 150, " ms");
    return targets.all_hold();
}

int run(const std::vector<std::string>& arguments) {
    if (arguments.size() < 2) return run_all(arguments.empty() ? "" : arguments[0]) ? 0 : 1;
    const auto* found = std::ranges::find(cases, arguments[1], &Case::name);
    Targets targets;
    if (arguments[0] == "--only" && found != cases.end()) {
        run_alone(*found);
    } else if (arguments[0] == "--only" && arguments[1] == "extras") {
        check_extras(targets);
    } else if (arguments[0] == "--only" && arguments[1] == "fights") {
        check_fights(targets);
    } else if (arguments[0] == "--only" && arguments[1] == "scripts") {
        check_scripts(targets, arguments.size() > 2 ? arguments[2] : "");
    } else if (arguments[0] == "--only" && arguments[1] == "hosts") {
        check_hosts(targets, arguments.size() > 2 ? arguments[2] : "");
    } else if (arguments[0] == "--only" && arguments[1] == "clients") {
        check_clients(targets, arguments.size() > 2 ? arguments[2] : "");
    } else {
        throw std::invalid_argument(
            "usage: aurasim_bench [GAME_DATA] | --only WORKLOAD|extras|fights|scripts|hosts|clients "
            "[GAME_DATA]");
    }
    return targets.all_hold() ? 0 : 1;
}

}  // namespace
}  // namespace aurasim::bench

int main(int argc, char** argv) {
    try {
        return aurasim::bench::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
        return 2;
    }
}

// Prints the tables of docs/performance.md. Usage: aurasim_bench [GAME_DATA], or --only WORKLOAD for
// profiling.
#include <fmt/format.h>

#include <map>

#include "sim/load/game.hpp"
#include "tests/bench/measure.hpp"

namespace aurasim::bench {
namespace {

constexpr std::size_t million = 1'000'000;

struct Case {
    std::string_view name;
    Shape shape;
    std::size_t units;
    unsigned threads = 1;
};

constexpr auto cases = std::to_array<Case>({
    {"melee", Shape::melee, 1000},
    {"melee, 2 threads", Shape::melee, 1000, 2},
    {"armies 10k", Shape::armies, 10'000},
    {"armies 100k", Shape::armies, 100'000},
    {"armies 1M", Shape::armies, million},
    {"armies 1M, 2 threads", Shape::armies, million, 2},
    {"pile", Shape::pile, 10'000},
    {"calm", Shape::calm, million},
    {"custom", Shape::custom, 100'000},
    {"churn", Shape::churn, 100'000},
});

TickTimes run_case(const Case& each) {
    TickTimes times = time_world(each.shape, each.units, each.threads);
    const double median = times.seconds.median();
    fmt::print("| {} | {:.3f} | {:.3f} | {:.1f} | {:.0f} | {:.1f}% |\n", each.name, 1e3 * median,
               1e3 * times.seconds.percentile(0.99), 1e9 * median / static_cast<double>(each.units),
               times.events_per_tick, 100 * times.walking_share);
    static_cast<void>(std::fflush(stdout));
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
    targets.at_most("recording armies 1M, hashes included, adds", 100 * extras.recording_share, 25, "%");
    targets.at_most("a packed frame, size of an event", extras.packed_bytes, 5, " B");
    targets.at_most("a packed frame, time for an event", 1e9 * extras.packed_seconds, 25, " ns");
    targets.at_most("saving a million units", extras.save_seconds, 1.5, " s");
    targets.at_most("loading them", extras.load_seconds, 1.5, " s");
    targets.at_most("their snapshot, on the tick's thread", 1e3 * extras.snapshot_seconds, 90, " ms");
    targets.at_most("their keyframe, on the tick's thread", 1e3 * extras.keyframe_seconds, 90, " ms");
    targets.at_most("slowest seek in ten hours of melee", time_seek(), 1, " s");
}

bool run_all(const std::string& game_data) {
    const double memory = measure_memory(million);
    fmt::print(
        "| Workload | Median ms | p99 ms | ns a unit | Events a tick | Walking "
        "|\n|---|--:|--:|--:|--:|--:|\n");
    std::map<std::string_view, TickTimes> times;
    for (const Case& each : cases) times[each.name] = run_case(each);
    if (times["armies 1M"].hash != times["armies 1M, 2 threads"].hash) {
        throw std::logic_error("two threads gave another world");
    }
    const auto baseline = [](std::string_view name, double seconds, double units) {
        fmt::print("| {} | {:.3f} | | {:.2f} | | |\n", name, 1e3 * seconds, 1e9 * seconds / units);
        return seconds;
    };
    const double armies_reference =
        baseline("reference, armies 100k", time_reference(Shape::armies, 100'000), 1e5);
    const double pile_reference = baseline("reference, pile", time_reference(Shape::pile, 10'000), 1e4);
    const double floor = baseline("memory floor, 1M", time_memory_floor(million), 1e6);

    const auto median = [&](std::string_view name) { return times[name].seconds.median(); };
    fmt::print("\n| Measure | Measured | Must be | Holds |\n|---|--:|--:|---|\n");
    Targets targets;
    targets.at_least("armies 100k, faster than the reference", armies_reference / median("armies 100k"), 50,
                     "x");
    targets.at_most("armies 1M against the floor", median("armies 1M") / floor, 20, "x");
    targets.at_most("cost of a unit, 1M against 10k", median("armies 1M") / median("armies 10k") / 100, 2.5,
                    "x");
    targets.at_least("pile, faster than the reference", pile_reference / median("pile"), 40, "x");
    targets.at_least("calm, cheaper than armies 1M", median("armies 1M") / median("calm"), 3, "x");
    targets.at_most("custom against armies 100k", median("custom") / median("armies 100k"), 3, "x");
    targets.at_most("churn against armies 100k", median("churn") / median("armies 100k"), 3, "x");
    targets.at_most("p99 against median, armies 1M",
                    times["armies 1M"].seconds.percentile(0.99) / median("armies 1M"), 2, "x");
    targets.at_least("two threads against one, armies 1M",
                     median("armies 1M") / median("armies 1M, 2 threads"), 1.4, "x");
    targets.at_most("memory for a million units", memory / 1e6, 400, " MB");
    check_extras(targets);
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
    if (arguments[0] != "--only" || (found == cases.end() && arguments[1] != "extras")) {
        throw std::invalid_argument("usage: aurasim_bench [GAME_DATA] | --only WORKLOAD | --only extras");
    }
    found == cases.end() ? check_extras(targets) : static_cast<void>(run_case(*found));
    return 0;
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

// Times the workloads on two versions of the library, in turns and in one process. See scripts/bench-versus.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "side.hpp"
#include "tests/bench/cases.hpp"

namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Prints one row. Returns false if the new side is over 5% slower, or ends with another world.
bool compare(const aurasim::bench::Case& each) {
    constexpr int warm_up_ticks = 100;
    constexpr int cache_warming_ticks = 20;
    constexpr int timed_ticks = 25;
    const int turns = each.units >= 1'000'000 ? 16 : 64;
    const int shape = static_cast<int>(each.shape);
    const std::array sides{versus::make_old(shape, each.units, each.threads),
                           versus::make_new(shape, each.units, each.threads)};
    std::array<std::vector<double>, 2> seconds;
    std::vector<double> ratios;
    for (int turn = 0; turn < turns; ++turn) {
        std::array<double, 2> medians{};
        for (const int order : {0, 1}) {
            const auto side = static_cast<std::size_t>((turn + order) % 2);
            for (int tick = 0; tick < (turn == 0 ? warm_up_ticks : cache_warming_ticks); ++tick) {
                sides.at(side).play_tick();
            }
            std::vector<double> ticks(timed_ticks);
            std::ranges::generate(ticks, sides.at(side).play_tick);
            seconds.at(side).push_back(medians.at(side) = median(ticks));
        }
        ratios.push_back(medians[1] / medians[0]);
    }
    const bool same = sides[0].state_hash() == sides[1].state_hash();
    std::printf("| %s | %.3f | %.3f | %.2fx |%s\n", std::string(each.name).c_str(), 1e3 * median(seconds[0]),
                1e3 * median(seconds[1]), median(ratios), same ? "" : " The worlds differ.");
    static_cast<void>(std::fflush(stdout));
    return same && median(ratios) <= 1.05;
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> wanted(argv + 1, argv + argc);
    std::printf("| Workload | Old ms | New ms | New against old |\n|---|--:|--:|--:|\n");
    bool all_hold = true;
    for (const aurasim::bench::Case& each : aurasim::bench::cases) {
        if (!wanted.empty() && std::ranges::find(wanted, each.name) == wanted.end()) continue;
        // Later workloads are timed only when they are named, since the other side may lack them.
        if (wanted.empty() && each.shape > aurasim::test::Shape::camp) continue;
        all_hold = compare(each) && all_hold;
    }
    return all_hold ? 0 : 1;
}

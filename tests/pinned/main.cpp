// Prints the hashes of seeded worlds, for scripts/matrix to compare with expected.txt across compilers and
// CPUs. It fails by itself if a SIMD target or a thread count disagrees with the others.
#include <cinttypes>
#include <cstdio>

#include "sim/base/digest.hpp"
#include "sim/world/grid/simd_scans.hpp"
#include "sim/world/world.hpp"
#include "tests/support/world/random_commands.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::test {
namespace {

/// Of every tick, and of the whole state at the end.
template <class Source>
std::uint64_t hash_of_run(const std::shared_ptr<const Ruleset>& rules, Source source, Tick ticks,
                          unsigned threads) {
    World world(rules);
    world.set_threads(threads);
    Digest digest;
    while (world.tick() < ticks) {
        for (const Command& command : source.next_tick()) world.apply(command);
        world.simulate();
        digest.add(world.tick_hash());
        world.advance();
    }
    return digest.add(world.state_hash()).value();
}

std::vector<std::pair<std::string, std::uint64_t>> all_hashes(unsigned threads) {
    std::vector<std::pair<std::string, std::uint64_t>> hashes;
    for (std::uint64_t seed = 1; seed <= 31; seed += 3) {
        const auto rules = random_rules(seed, Repertoire::pinned);
        hashes.emplace_back(
            "random-" + std::to_string(seed),
            hash_of_run(rules, RandomCommands(*rules, seed, 60, 1, Repertoire::pinned), 400, threads));
    }
    const auto add = [&](const char* name, Shape shape, std::size_t units, Tick ticks) {
        const Workload workload(shape, units);
        hashes.emplace_back(name, hash_of_run(workload.rules(), workload, ticks, threads));
    };
    add("melee", Shape::melee, 1000, 250);
    add("armies", Shape::armies, 8000, 45);
    add("pile", Shape::pile, 400, 60);
    add("custom", Shape::custom, 1000, 100);
    add("churn", Shape::churn, 1000, 100);
    add("battle", Shape::battle, 4000, 150);
    return hashes;
}

}  // namespace
}  // namespace aurasim::test

int main() {  // NOLINT(bugprone-exception-escape)
    const auto expected = aurasim::test::all_hashes(2);
    for (const auto& [name, hash] : expected) std::printf("%s %016" PRIx64 "\n", name.c_str(), hash);
    const std::vector<std::int64_t> targets = aurasim::simd_targets();
    for (const std::int64_t target : targets) {
        aurasim::use_simd_target(target);
        if (aurasim::test::all_hashes(1) == expected) continue;
        std::printf("SIMD target %" PRIx64 " on one thread disagrees\n", static_cast<std::uint64_t>(target));
        return 1;
    }
    return std::fprintf(stderr, "SIMD targets that agree: %zu\n", targets.size()) < 0 ? 1 : 0;
}

#include "side.hpp"

#include <chrono>

#include "sim/world/world.hpp"
#include "tests/support/world/workloads.hpp"

#ifdef AURASIM_OLD_SIDE
versus::Side versus::make_old(int shape, std::size_t units, unsigned threads) {
#else
versus::Side versus::make_new(int shape, std::size_t units, unsigned threads) {
#endif
    const auto workload =
        std::make_shared<aurasim::test::Workload>(static_cast<aurasim::test::Shape>(shape), units);
    const auto world = std::make_shared<aurasim::World>(workload->rules());
    world->set_threads(threads);
    const auto play_tick = [workload, world] {
        const std::vector<aurasim::Command>& commands = workload->next_tick();
        const auto start = std::chrono::steady_clock::now();
        world->apply(commands, {});
        world->simulate();
        world->advance();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    return {play_tick, [world] { return world->state_hash(); }};
}

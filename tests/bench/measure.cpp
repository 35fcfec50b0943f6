#include "tests/bench/measure.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "tests/support/reference.hpp"

namespace aurasim::bench {
namespace {

double resident_bytes() {
    malloc_trim(0);
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

std::size_t play(World& world, const std::vector<Command>& commands) {
    world.apply(commands, [](std::size_t /*index*/, const std::string& reason) {
        throw std::logic_error("a workload's command was rejected: " + reason);
    });
    world.simulate();
    const std::size_t events = world.events().size();
    world.advance();
    return events;
}

World warmed_up(Workload& workload, unsigned threads) {
    World world(workload.rules());
    world.set_threads(threads);
    for (int tick = 0; tick < warm_up_ticks; ++tick) play(world, workload.next_tick());
    return world;
}

TickTimes time_world(Shape shape, std::size_t units, unsigned threads) {
    Workload workload(shape, units);
    World world = warmed_up(workload, threads);
    TickTimes times;
    for (int tick = 0; tick < measured_ticks; ++tick) {
        const std::vector<Command>& commands = workload.next_tick();
        times.seconds.add(seconds_of(
            [&] { times.events_per_tick += static_cast<double>(play(world, commands)) / measured_ticks; }));
    }
    world.save_units([&](const SavedUnit& unit) {
        times.walking_share += unit.order ? 1.0 / static_cast<double>(units) : 0;
    });
    times.hash = world.state_hash();
    return times;
}

double time_reference(Shape shape, std::size_t units) {
    constexpr int ticks = 30;
    Workload workload(shape, units);
    test::Reference reference(workload.rules());
    Samples samples;
    for (int tick = 0; tick < ticks; ++tick) {
        const std::vector<Command>& commands = workload.next_tick();
        samples.add(seconds_of([&] {
            for (const Command& command : commands) reference.apply(command);
            reference.simulate();
            reference.advance();
        }));
    }
    return samples.median();
}

double measure_memory(std::size_t units) {
    const double before = resident_bytes();
    std::optional<World> world;
    {
        Workload workload(Shape::armies, units);
        world = warmed_up(workload);
    }
    return resident_bytes() - before;
}

}  // namespace aurasim::bench

#include "tests/bench/measure.hpp"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "tests/support/reference/reference.hpp"

namespace aurasim::bench {
namespace {

double resident_bytes() {
    malloc_trim(0);
    double size = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

class ReferenceContender final : public Contender {
public:
    ReferenceContender(Shape shape, std::size_t units)
        : workload_(shape, units), reference_(workload_.rules()), is_war_(shape == Shape::war) {
        play(workload_.next_tick());
    }

    void time_stretch() override {
        const int ticks = is_war_ ? 1 : 4;
        for (int tick = 0; tick < ticks; ++tick) {
            const std::vector<Command>& commands = workload_.next_tick();
            seconds.add(seconds_of([&] { play(commands); }));
        }
    }

private:
    void play(const std::vector<Command>& commands) {
        for (const Command& command : commands) reference_.apply(command);
        reference_.simulate();
        workload_.see(reference_.events());
        reference_.advance();
    }

    Workload workload_;
    test::Reference reference_;
    bool is_war_;
};

}  // namespace

std::size_t play(World& world, const std::vector<Command>& commands, Workload* watcher) {
    world.apply(commands, [](std::size_t /*index*/, const std::string& reason) {
        throw std::logic_error("a workload's command was rejected: " + reason);
    });
    world.simulate();
    if (watcher != nullptr) watcher->see(world.events());
    const std::size_t events = world.events().size();
    world.advance();
    return events;
}

World warmed_up(Workload& workload, unsigned threads) {
    World world(workload.rules());
    world.set_threads(threads);
    for (int tick = 0; tick < warm_up_ticks; ++tick) play(world, workload.next_tick(), &workload);
    return world;
}

void WorldContender::time_stretch() {
    // The others have had the cache since its last stretch.
    for (Tick tick = 0; tick < refresh_period; ++tick) play(world_, workload_.next_tick(), &workload_);
    for (int tick = 0; tick < measured_ticks / stretches; ++tick) {
        const std::vector<Command>& commands = workload_.next_tick();
        seconds.add(seconds_of([&] { events_ += play(world_, commands, &workload_); }));
    }
}

double WorldContender::walking_share() const {
    double walking = 0;
    world_.save_units([&](const SavedUnit& unit) { walking += unit.order ? 1 : 0; });
    return walking / static_cast<double>(world_.unit_count());
}

std::unique_ptr<Contender> reference_contender(Shape shape, std::size_t units) {
    return std::make_unique<ReferenceContender>(shape, units);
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

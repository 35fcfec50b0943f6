#include "sim/world/world.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world/random.hpp"
#include "tests/support/world/random_rules.hpp"
#include "tests/support/world/workloads.hpp"

namespace aurasim::test {
namespace {

/// Enough for every step of a tick to be split.
constexpr UnitId crowd_size = 64'000;

/// Orders and hits, as a battle gives them, among which are all that cannot be carried out side by side:
/// several to one unit, killing blows, orders to providers, and those that are rejected.
void add_brawl(Random& random, std::vector<Command>& commands) {
    for (int count = 0; count < 3000; ++count) {
        const UnitId unit = 1 + random.below(random.one_in(4) ? 200 : crowd_size + 500);
        if (random.one_in(2)) {
            commands.emplace_back(
                command::Damage{unit, Amount::whole(random.between(-1, random.one_in(20) ? 900 : 3))});
        } else {
            commands.emplace_back(command::Move{
                unit, {random.between(-50'000'000, 50'000'000), random.between(-50'000'000, 50'000'000)}});
        }
    }
}

using Rejections = std::vector<std::pair<std::size_t, std::string>>;

}  // namespace

TEST_CASE("a large world on three threads equals one that takes its commands singly on one") {
    // Churn mixes up the order of storage, and custom has several levels of cells and units with many auras.
    // Battle has timed buffs and pulses.
    Workload workload(GENERATE(Shape::churn, Shape::custom, Shape::battle), crowd_size);
    Random random(7);
    World alone(workload.rules());
    World split(workload.rules());
    split.set_threads(3);
    std::size_t rejected = 0;
    std::ptrdiff_t deaths = 0;
    const std::uint64_t ticks = setting("AURASIM_CROWD_TICKS", 25);
    for (Tick tick = 0; tick < ticks; ++tick) {
        std::vector<Command> commands = workload.next_tick();
        for (UnitId unit = 5; tick == 0 && unit <= crowd_size; unit += 5) {
            commands.emplace_back(command::AddAbility{unit, numbered_id('A', random.below(13))});
        }
        add_brawl(random, commands);

        Rejections expected;
        for (std::size_t index = 0; index < commands.size(); ++index) {
            const Outcome outcome = alone.apply(commands[index]);
            if (!outcome.accepted()) expected.emplace_back(index, outcome.rejection);
        }
        Rejections found;
        split.apply(commands, [&](std::size_t index, std::string reason) {
            found.emplace_back(index, std::move(reason));
        });
        alone.simulate();
        split.simulate();

        INFO("tick " << tick);
        REQUIRE((found == expected));
        REQUIRE(split.tick_hash() == alone.tick_hash());
        rejected += found.size();
        deaths += std::ranges::count_if(split.events(), [](const Event& event) {
            return std::holds_alternative<event::UnitDeath>(event);
        });
        alone.advance();
        split.advance();
    }
    CHECK(split.state_hash() == alone.state_hash());
    CHECK(rejected > 100);
    CHECK(deaths > 100);
}

TEST_CASE("a war and a crowd have the same hash and the same counted work on one thread and on two") {
    const Shape shape = GENERATE(Shape::war, Shape::crowd);
    const auto play_on = [shape](unsigned threads) {
        Workload workload(shape, 20'000);
        World world(workload.rules());
        world.set_threads(threads);
        for (; world.tick() < 40; world.advance()) {
            world.apply(workload.next_tick(), {});
            world.simulate();
            workload.see(world.events());
        }
        return std::pair(world.state_hash(), world.work());
    };
    CHECK(play_on(1) == play_on(2));
}

}  // namespace aurasim::test

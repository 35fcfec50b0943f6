#include "tests/bench/fights.hpp"

#include "server/cli/fight/formation.hpp"
#include "server/trials/trials.hpp"
#include "server/wire/scenario/playing.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/files.hpp"

namespace aurasim::bench {

FightCosts measure_fights() {
    const Game game = test::demo_game();
    const Scenario scenario =
        line_up(game.rules, {read_army(game, "6 Footman, 3 Bowman, 2 Cleric, Paladin + Devotion Aura 2"),
                             read_army(game, "5 Brute, 4 Scout, 2 Asp, Chieftain + AOae")});
    const Battle battle(game.rules, scenario, 6000);
    World start(game.rules);
    apply_lines(start, scenario.lines(), {});

    Samples library;
    Samples trials;
    Samples alone;
    Samples together;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Tick ticks = 0;
        trials.add(seconds_of([&] { ticks = play_trials(battle, {1, seed}).ticks.front(); }));
        library.add(seconds_of([&] {
            World world = start;
            world.apply(command::Seed{seed});
            for (; world.tick() < ticks; world.advance()) world.simulate();
        }));
    }
    for (int round = 0; round < 7; ++round) {
        alone.add(seconds_of([&] { play_trials(battle, {240, 0, 1}); }));
        together.add(seconds_of([&] { play_trials(battle, {240, 0, 2}); }));
    }
    return {{library.median(), trials.median()}, {alone.median(), together.median()}};
}

}  // namespace aurasim::bench

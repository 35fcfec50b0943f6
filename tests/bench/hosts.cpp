#include "tests/bench/hosts.hpp"

#include <fmt/format.h>

#include "clients/c/aurasim.h"
#include "server/wire/scenario/playing.hpp"
#include "sim/load/game.hpp"
#include "tests/bench/measure.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::bench {
namespace {

constexpr int turns = 9;

void must(aurasim_status status) {
    if (status != AURASIM_OK) throw std::logic_error(aurasim_error());
}

World start_of(const Game& game, const std::string& scenario) {
    World world(game.rules);
    apply_lines(world, Scenario("scenario", scenario).lines(), {});
    return world;
}

/// A frame goes back 8 ticks and plays 9, with a copy after each. A tenth of the units move in each tick.
void measure_rollback(const std::string& game_data, HostCosts& costs) {
    constexpr UnitId units = 200;
    constexpr int frames = 100;
    constexpr std::size_t depth = 8;
    std::string scenario;
    for (UnitId unit = 1; unit <= units; ++unit) {
        scenario += fmt::format(R"({{"spawn": {{"type": "{}", "x": {}, "y": {}, "life": 100}}}})"
                                "\n",
                                unit % 20 == 0 ? "Hpal" : "hfoo", unit % 20 * 100, unit / 20 * 100);
        if (unit % 20 == 0)
            scenario += fmt::format(R"({{"learn": {{"unit": {}, "ability": "AHad"}}}})"
                                    "\n",
                                    unit);
    }
    const auto for_each_mover = [](std::size_t tick, auto visit) {
        for (UnitId unit = 5; unit <= units; unit += 10)
            visit(unit, static_cast<int>(unit % 20 * 100) + static_cast<int>(tick % 50 * 10),
                  static_cast<int>(unit / 20 * 100));
    };

    std::vector<World> copies(
        depth + 1,
        start_of(game_data.empty() ? test::demo_game() : load_game({.data = {game_data}}), scenario));
    std::vector<Command> commands;
    const auto in_library = [&](std::size_t first) {
        World world = copies[first % copies.size()];
        for (std::size_t tick = first; tick <= first + depth; ++tick) {
            commands.clear();
            for_each_mover(tick, [&](UnitId unit, int x, int y) {
                commands.emplace_back(command::Place{unit, {x * 1000, y * 1000}});
            });
            play(world, commands);
            copies[(tick + 1) % copies.size()] = World(world);
        }
    };

    const test::TempFolder folder;
    aurasim_client* client = nullptr;
    must(aurasim_open(
        fmt::format(R"({{"scenario": "{}", "data": [{}]}})", folder.write("army.jsonl", scenario),
                    game_data.empty() ? "" : '"' + game_data + '"')
            .c_str(),
        nullptr, 0, &client));
    std::array<aurasim_state*, depth + 1> states{};
    must(aurasim_snapshot(client, states.data()));
    std::vector<aurasim_position> positions;
    std::vector<aurasim_event> events(10'000);
    const auto take_events = [&] {
        std::size_t count = 0;
        must(aurasim_events(client, events.data(), events.size(), &count));
        return count;
    };
    const auto in_c = [&](std::size_t first) {
        must(aurasim_restore(client, states.at(first % states.size())));
        for (std::size_t tick = first; tick <= first + depth; ++tick) {
            positions.clear();
            for_each_mover(tick, [&](UnitId unit, double x, double y) { positions.push_back({unit, x, y}); });
            must(aurasim_place(client, positions.data(), positions.size()));
            must(aurasim_step(client, 1));
            aurasim_state*& state = states.at((tick + 1) % states.size());
            aurasim_free_state(state);
            must(aurasim_snapshot(client, &state));
        }
        take_events();
    };

    Samples library;
    Samples host;
    std::size_t first = 0;
    for (int turn = 0; turn < turns; ++turn, first += frames) {
        library.add(seconds_of([&] {
            for (std::size_t frame = 0; frame < frames; ++frame) in_library(first + frame);
        }));
        host.add(seconds_of([&] {
            for (std::size_t frame = 0; frame < frames; ++frame) in_c(first + frame);
        }));
    }
    costs.rollback = {library.median() / frames, host.median() / frames};
    must(aurasim_restore(client, states.at((first + depth) % states.size())));
    costs.events_after_restore = take_events();
    std::ranges::for_each(states, aurasim_free_state);
    must(aurasim_close(client));
}

/// Six units of each world get an order in every step. tests/bench/python_worlds.py has the same rule.
void measure_worlds(HostCosts& costs) {
    constexpr int warm_up = 20;
    constexpr int steps = 100;
    const std::string path = test::source_path("clients/python/aurasim/skirmish.jsonl");
    const World start = start_of(test::demo_game(), test::contents(path));
    const auto in_library = [&] {
        std::vector<World> worlds(1024, start);
        for (std::size_t seed = 0; seed < worlds.size(); ++seed) worlds[seed].apply(command::Seed{seed});
        const auto play_steps = [&](UnitId from, UnitId to) {
            for (UnitId step = from; step < to; ++step) {
                std::vector<Command> orders;
                for (UnitId unit = 1; unit <= 6; ++unit)
                    orders.emplace_back(command::Attack{unit, 7 + (unit - 1 + step / 20) % 6});
                for (World& world : worlds) play(world, orders);
            }
        };
        play_steps(0, warm_up);
        return seconds_of([&] { play_steps(warm_up, warm_up + steps); }) / steps;
    };
    const auto in_python = [&](const std::string& threads) {
        test::Process python(
            {"/usr/bin/python3", "-B", test::source_path("tests/bench/python_worlds.py"), path, threads}, {},
            {"PYTHONPATH=" + test::source_path("clients/python"), "AURASIM_PROGRAM=" + test::program_path()});
        if (python.wait() != 0) throw std::runtime_error(python.err());
        return std::stod(python.out());
    };
    Samples library;
    Samples alone;
    Samples together;
    for (int turn = 0; turn < turns; ++turn) {
        library.add(in_library());
        alone.add(in_python("1"));
        together.add(in_python("2"));
    }
    costs.worlds = {library.median(), alone.median()};
    costs.threads = {alone.median(), together.median()};
}

}  // namespace

HostCosts measure_hosts(const std::string& game_data) {
    HostCosts costs;
    measure_rollback(game_data, costs);
    measure_worlds(costs);
    return costs;
}

}  // namespace aurasim::bench

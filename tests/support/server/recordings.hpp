#pragma once

#include "server/record/disk/memory.hpp"
#include "server/record/replays/playback.hpp"
#include "server/record/replays/recorder.hpp"
#include "tests/support/files.hpp"

namespace aurasim::test {

inline BlockIndex index_of(const std::string& bytes) {
    return BlockIndex(std::make_shared<MemoryFile>("file", bytes));
}

/// Of a scenario on the demo data. The hash of `spoiled_tick` is written wrong.
inline std::string record(const std::string& text, Tick ticks, const std::vector<std::string>& overrides = {},
                          Tick spoiled_tick = never) {
    const Scenario scenario("scenario", text);
    World world(demo_game(overrides).rules);
    const auto file = std::make_shared<MemoryFile>("recording");
    Recorder recorder(file, world);
    while (world.tick() < ticks) {
        const auto lines = scenario.lines_of(world.tick());
        play_tick(world, lines, nullptr);
        const std::uint64_t hash = world.tick_hash() + (world.tick() == spoiled_tick ? 1 : 0);
        world.advance();
        recorder.add_lines(lines);
        recorder.end_tick(world, hash);
    }
    recorder.finish(world);
    return file->bytes();
}

inline std::string demo_scenario() {
    return contents(source_path("configs/demo/scenario.jsonl"));
}

}  // namespace aurasim::test

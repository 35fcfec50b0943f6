#pragma once

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/server/followers.hpp"

namespace aurasim::test {

/// A library that holds 100 ticks of the demo as `demo`.
struct Library {
    Library() { add("demo", record(demo_scenario(), 100)); }

    void add(const std::string& name, std::string_view bytes) const {
        const std::shared_ptr<File> file = disk->create(name + ".recording");
        file->append(bytes);
        file->sync();
    }

    [[nodiscard]] Lobby::Setup setup(ServerLimits limit = {}) const {
        Lobby::Setup made = with_roles(demo_match(limit));
        made.matches.library = std::make_shared<ReplayLibrary>(disk);
        return made;
    }

    /// The world at the end of a whole recording whose hashes hold.
    [[nodiscard]] World played(const std::string& name) const {
        Playback playback{BlockIndex(disk->open(name + ".recording"))};
        World world = playback.seek(playback.first_tick());
        for (; world.tick() < playback.end_tick(); world.advance()) playback.play(world, nullptr);
        playback.check_end(world);
        CHECK(playback.index().is_whole());
        CHECK(playback.mismatch().empty());
        return world;
    }

    std::shared_ptr<FakeDisk> disk = std::make_shared<FakeDisk>(1);
};

inline std::string create(const std::string& match, const std::string& rest) {
    return fmt::format(R"({{"create_match": {{"match": "{}", {}}}}})", match, rest);
}

}  // namespace aurasim::test

// Files that released versions wrote. They are never regenerated: each later version must open them.
#include "server/record/disk.hpp"
#include "server/record/playback.hpp"
#include "server/record/recovery.hpp"
#include "tests/support/catch.hpp"

namespace aurasim::test {

TEST_CASE("the files of every format version open whole") {
    for (std::uint32_t version = 1; version <= format_version; ++version) {
        const std::string folder = source_path("tests/fixtures/v" + std::to_string(version));
        Playback playback{BlockIndex(open_for_reading(folder + "/demo.recording"))};
        CHECK(playback.index().is_whole());
        REQUIRE(playback.end_tick() == 401);
        playback.check_end(playback.seek(401));
        CHECK(playback.mismatch().empty());

        const World saved = load_save(BlockIndex(open_for_reading(folder + "/demo.save"))).world;
        CHECK(saved.tick() == 51);
        CHECK(saved.inspect(4).value().life == amount("143.75"));
        CHECK(saved.inspect(4).value().effects.size() == 2);
        CHECK(saved.inspect(15).value().goal.has_value());

        const TempFolder copy;
        std::filesystem::copy(folder + "/journal", copy / "journal");
        const Recovery recovery =
            recover({open_disk_folder(copy / "journal", true), "default"}, nullptr).value();
        CHECK(recovery.world.tick() == 30);
        CHECK(recovery.world.glance(100).has_value());
        CHECK(recovery.pending.size() == 1);
    }
}

}  // namespace aurasim::test

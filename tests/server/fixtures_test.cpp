// Files that released versions wrote. They are never regenerated: each later version must open them.
#include "server/record/disk/disk.hpp"
#include "server/record/disk/memory.hpp"
#include "server/record/journal/recovery.hpp"
#include "server/record/replays/playback.hpp"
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

TEST_CASE("a save of the first release keeps its rules, and says what they lack") {
    World world = load_save(BlockIndex(open_for_reading(source_path("tests/fixtures/v1/demo.save")))).world;
    CHECK(world.rules()->definitions().predates_spells());
    CHECK_THAT(world.apply(command::Research{0, "Rpla"_id}).rejection, has("from before"));
    const auto file = std::make_shared<MemoryFile>("save");
    write_save(*file, world);
    CHECK(load_save(BlockIndex(file)).world.rules()->definitions() == world.rules()->definitions());
}

}  // namespace aurasim::test

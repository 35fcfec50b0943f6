#include <fmt/format.h>

#include "tests/support/server/journaled.hpp"
#include "tests/support/server/simulator.hpp"

namespace aurasim::test {

TEST_CASE("a command is acknowledged and applied only once it is on disk, many to a flush") {
    const Journaled journaled;
    FakeServer server = journaled.serve();
    const auto client = server.join();
    server.machine.disk_is_stalled = true;
    for (int count = 0; count < 50; ++count) client->send(spawn_request);
    server.settle();
    CHECK(client->received.empty());
    CHECK(server.world().unit_count() == 0);

    int writes = 0;
    journaled.disk->before_each_write = [&] { ++writes; };
    server.machine.disk_is_stalled = false;
    server.settle();
    journaled.disk->before_each_write = nullptr;
    CHECK(client->received.size() == 50);
    CHECK(writes < 10);
    CHECK(journaled.recovered().pending.size() == 50);
}

TEST_CASE("a journal that is cut at every byte recovers a valid prefix each time") {
    Journaled journaled;
    journaled.play(6);
    const std::string log = journaled.read("default.000001.log");
    std::size_t commands = 0;
    for (std::size_t size = 0; size <= log.size(); ++size) {
        journaled.write("default.000001.log", log.substr(0, size));
        const Recovery recovery = journaled.recovered();
        const std::size_t found = recovery.world.unit_count() + recovery.pending.size();
        REQUIRE((found == commands || found == commands + 1));
        REQUIRE(recovery.world.tick() == 2 * recovery.world.unit_count());
        commands = found;
    }
    CHECK(commands == 6);
}

TEST_CASE("a torn tail is skipped, and the match goes on in a new log") {
    Journaled journaled;
    journaled.play(2);
    journaled.write("default.000001.log", journaled.read("default.000001.log") + std::string(100, '\x7F'));
    CHECK_THAT(journaled.recovered().notices.at(0), has("torn tail of 100 bytes"));
    const std::string old_log = journaled.read("default.000001.log");
    journaled.play(2);
    CHECK(journaled.read("default.000001.log") == old_log);
    CHECK(journaled.recovered().world.unit_count() == 4);
    CHECK(journaled.recovered().notices.empty());
}

TEST_CASE("damage in the middle of a journal is reported, not skipped") {
    Journaled journaled;
    journaled.play(6);
    journaled.spoil("default.000001.log", 150);
    CHECK_THAT(error_of([&] { static_cast<void>(journaled.recovered()); }),
               has("default.000001.log") && has("damaged in the block at byte"));
}

TEST_CASE("a journal stays small, and a bad keyframe falls back to the one before") {
    Journaled journaled{.segment_ticks = 10};
    journaled.play(42);
    CHECK(journaled.disk->list() == std::vector<std::string>{"default.000008.keyframe", "default.000008.log",
                                                             "default.000009.keyframe",
                                                             "default.000009.log"});
    const std::uint64_t hash = journaled.recovered().world.state_hash();

    journaled.spoil("default.000009.keyframe", 500);
    CHECK(journaled.recovered().world.state_hash() == hash);
    CHECK_THAT(journaled.recovered().notices.at(0), has("falling back"));
    journaled.disk->remove("default.000008.log");
    CHECK_THAT(error_of([&] { static_cast<void>(journaled.recovered()); }),
               has("default.000008.log is missing"));
    journaled.spoil("default.000008.keyframe", 500);
    CHECK_THAT(error_of([&] { static_cast<void>(journaled.recovered()); }), has("No keyframe is left"));
}

TEST_CASE("on a full disk commands are refused, ticks go on, and nothing is lost") {
    const Journaled journaled;
    FakeServer server = journaled.serve();
    const auto client = server.join();
    REQUIRE(server.call(*client, spawn_request).ok().unit() == 1);
    journaled.disk->is_full = true;
    const pb::Error error = server.call(*client, spawn_request).error();
    CHECK(error.code() == pb::ERROR_CODE_STORAGE);
    CHECK_THAT(error.message(), has("No space left") && !has("default.000001"));
    CHECK_THAT(server.call(*client, R"({"step": {"ticks": 5}})").error().message(), has("were played"));

    journaled.disk->is_full = false;
    CHECK(server.call(*client, spawn_request).ok().unit() == 2);
    CHECK(journaled.recovered().world.tick() == 5);
    CHECK(journaled.recovered().pending.size() == 1);
}

TEST_CASE("created and restored matches survive a restart, and closed ones do not") {
    Journaled journaled;
    {
        FakeServer server = journaled.serve();
        const auto admin = server.join();
        server.call(*admin, spawn_request);
        server.call(*admin, R"({"save_match": {"save": "one"}})");
        server.call(*admin, spawn_request);
        server.call(*admin, R"({"step": {"ticks": 9}})");
        CHECK(server.call(*admin, R"({"restore_match": {"save": "one"}})").status().units() == 1);
        server.call(*admin, R"({"step": {"ticks": 3}})");
        for (const char* name : {"kept", "gone"}) {
            server.call(
                *admin,
                fmt::format(R"({{"create_match": {{"match": "{}", "step": true, "save": "one"}}}})", name));
        }
        server.call(*admin, R"({"close_match": {"match": "gone"}})");
    }
    FakeServer server = journaled.serve();
    CHECK(server.world().tick() == 3);
    CHECK(server.world().unit_count() == 1);
    CHECK(server.lobby.find("kept")->status().step());
    CHECK(server.lobby.find("gone") == nullptr);
}

TEST_CASE("a clean stop leaves a keyframe, and a resumed match takes no resume without an epoch") {
    const Journaled journaled;
    {
        FakeServer server = journaled.serve();
        server.call(*server.join(), R"({"step": {"ticks": 7}})");
    }
    CHECK(load_save(BlockIndex(journaled.disk->open("default.000002.keyframe"))).world.tick() == 7);
    FakeServer server = journaled.serve();
    CHECK(server.call(*server.join(), R"({"subscribe": {"from_tick": 7}})").has_snapshot());
}

TEST_CASE("logs that a crash left of a closed match do not block its name") {
    const Journaled journaled;
    journaled.write("old.000004.log", "left over");
    FakeServer server = journaled.serve();
    CHECK(server.call(*server.join(), R"({"create_match": {"match": "old"}})").has_status());
}

TEST_CASE("the seeded simulator finds no broken invariant") {
    Encounters seen;
    const std::uint64_t first = setting("AURASIM_SEED", 0);
    const std::uint64_t count = setting("AURASIM_SEEDS", 24);
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        INFO("AURASIM_SEED=" << seed << " AURASIM_SEEDS=1");
        REQUIRE_NOTHROW(simulate_server(seed, seen));
    }
    if (count < 24) return;
    for (const std::size_t times :
         {seen.comparisons, seen.acknowledged, seen.refused, seen.crashes, seen.resyncs, seen.resumes,
          seen.forbidden, seen.match_changes, seen.recordings, seen.crashes_in_a_restore}) {
        CHECK(times > 0);
    }
}

}  // namespace aurasim::test

#include <fmt/format.h>

#include "server/record/disk/disk.hpp"
#include "tests/support/server/journaled.hpp"
#include "tests/support/server/recordings.hpp"

namespace aurasim::test {
namespace {

std::string save_bytes(const World& world) {
    MemoryFile file("save");
    write_save(file, world);
    return file.bytes();
}

}  // namespace

TEST_CASE("closing, pausing and restoring are answered only once they are on disk") {
    const Journaled journaled;
    FakeServer server = journaled.serve();
    server.call(*server.join(), R"({"create_match": {"match": "m", "step": true}})");
    const auto client = server.join("", "m");
    server.call(*client, R"({"save_match": {"save": "s"}})");
    server.machine.disk_is_stalled = true;
    client->send(GENERATE(R"({"close_match": {}})", R"({"control": {"paused": true}})",
                          R"({"restore_match": {"save": "s"}})"));
    server.settle();
    CHECK(client->received.empty());
    server.machine.disk_is_stalled = false;
    server.settle();
    CHECK_FALSE(client->received.at(0).has_error());
    CHECK(client->received[0].id() != 0);
}

TEST_CASE("a save that is under way is answered before the goodbye") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    server.call(*admin, R"({"create_match": {"match": "m"}})");
    const auto saver = server.join("", "m");
    server.machine.disk_is_stalled = true;
    saver->send(R"({"save_match": {"save": "s"}})");
    server.settle();
    admin->send(R"({"close_match": {"match": "m"}})");
    server.settle();
    server.machine.disk_is_stalled = false;
    server.settle();
    REQUIRE(saver->received.size() == 2);
    CHECK(saver->received[0].has_ok());
}

TEST_CASE("a step that a shutdown ends is not acknowledged unless its ticks are on disk") {
    const Journaled journaled;
    FakeServer server = journaled.serve();
    const auto client = server.join();
    server.call(*client, R"({"subscribe": {}})");
    client->on_message = [&server] { server.machine.stall(std::chrono::microseconds(1)); };
    const std::uint32_t id = client->send(R"({"step": {"ticks": 1000000}})");
    server.machine.run_for(std::chrono::milliseconds(20));
    journaled.disk->is_full = true;
    CHECK(server.shut_down() == Ending::failed);
    CHECK(std::ranges::none_of(client->received,
                               [&](const pb::Response& each) { return each.id() == id && each.has_ok(); }));
}

TEST_CASE("a match resumes where it was stopped, with its pause and its speed") {
    Journaled journaled;
    {
        FakeServer server({{journaled.rules, nullptr, journaled.disk}}, {}, 1, nullptr,
                          recording_in(std::make_shared<MemoryFolder>(), "recording"));
        const auto client = server.join();
        server.call(*client, R"({"control": {"paused": true, "speed": 4}})");
        server.call(*client, R"({"step": {"ticks": 3}})");
        server.call(*client, spawn_request);
        if (GENERATE(false, true)) journaled.cut_off(server);
    }
    const double given = GENERATE(1, 2);
    FakeServer server = journaled.serve({}, {.speed = given});
    server.machine.run_for(std::chrono::seconds(1));
    const pb::MatchStatus status = server.lobby.find("")->status();
    CHECK(status.tick() == 3);
    CHECK(status.units() == 1);
    CHECK(status.paused());
    CHECK(status.speed() == (given == 1 ? 4 : given));
}

TEST_CASE("a resumed match keeps the script that it began with") {
    const std::string first = GENERATE("", R"({"tick": 4, "spawn": {"unit": 1, "type": "hfoo"}})");
    Journaled journaled;
    {
        FakeServer server = journaled.serve(first);
        server.call(*server.join(), R"({"step": {"ticks": 2}})");
    }
    FakeServer server = journaled.serve(GENERATE("", R"({"tick": 4, "spawn": {"unit": 2, "type": "hfoo"}})"));
    server.call(*server.join(), R"({"step": {"ticks": 5}})");
    CHECK(server.world().glance(1).has_value() == !first.empty());
    CHECK_FALSE(server.world().glance(2));
}

TEST_CASE("stray files in a journal start no match") {
    Journaled journaled;
    journaled.play(1);
    for (const char* name : {"backup.keyframe", "._default.000001.keyframe", "default.1.keyframe",
                             "default.000001 (copy).log"}) {
        journaled.write(name, journaled.read("default.000001.keyframe"));
    }
    for (const char* dated : {"default.20240101.keyframe", "backup.20240101.keyframe"})
        journaled.write(dated, journaled.read("default.000001.keyframe"));
    CHECK(JournalFiles::list(*journaled.disk).strays.size() == 4);
    FakeServer server = journaled.serve();
    CHECK(server.lobby.metrics().matches == 1);
    CHECK(server.world().unit_count() == 1);
}

TEST_CASE("a last log that is all zeros is a torn write") {
    Journaled journaled;
    journaled.play(1);
    journaled.write("default.000002.log", std::string(4096, '\0'));
    CHECK_THAT(journaled.recovered().notices.at(0), has("torn write"));
    journaled.play(1);
    CHECK(journaled.recovered().world.unit_count() == 2);
}

TEST_CASE("one damaged journal does not keep the other matches from starting, and is left as it is") {
    const Journaled journaled;
    {
        FakeServer server = journaled.serve();
        for (const char* name : {"bad", "good"})
            server.call(*server.join(), fmt::format(R"({{"create_match": {{"match": "{}"}}}})", name));
    }
    journaled.spoil("bad.000001.keyframe", 500);
    const std::string damaged = journaled.read("bad.000001.keyframe");
    FakeServer server = journaled.serve();
    CHECK(server.lobby.find("good") != nullptr);
    CHECK_THAT(server.call(*server.join(), R"({"create_match": {"match": "bad"}})").error().message(),
               has("could not be resumed"));
    CHECK(journaled.read("bad.000001.keyframe") == damaged);
}

TEST_CASE("a blight that is too large for one block can be saved") {
    World world(demo_game().rules);
    for (int ring = 0; ring < 40; ++ring)
        world.apply(command::Blight{{}, Amount::whole(1'000'000 - 128 * ring), ring % 2 == 0});
    world.simulate();
    world.advance();
    const BlockIndex index = index_of(save_bytes(world));
    CHECK(std::ranges::count(index.blocks(), BlockKind::keyframe, &Block::kind) > 2);
    CHECK(load_save(index).world.state_hash() == world.state_hash());
}

TEST_CASE("a transcript is complete only if its match began with nothing") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    server.call(*admin, GENERATE(R"({"command": {"spawn": {"type": "hfoo"}}})",
                                 R"({"command": {"blight": {"radius": 500, "blighted": true}}})"));
    CHECK(server.call(*admin, R"({"transcript": {}})").transcript().complete());
    server.call(*admin, R"({"save_match": {"save": "s"}})");
    server.call(*admin, R"({"create_match": {"match": "m", "save": "s"}})");
    CHECK_FALSE(server.call(*server.join("", "m"), R"({"transcript": {}})").transcript().complete());
}

TEST_CASE("a save with other rules is told of, and a file that is no save is named as that") {
    Lobby::Setup setup{{demo_game().rules}};
    setup.saves = std::make_shared<MemoryFolder>();
    setup.saves->create("other.save")->append(save_bytes(World(demo_game({"hfoo.HP=1"}).rules)));
    setup.saves->create("film.save")->append(record("", 1));
    FakeServer server(std::move(setup), {.step = true});
    const auto admin = server.join();
    CHECK_THAT(server.call(*admin, R"({"create_match": {"match": "m", "save": "other"}})").status().notice(),
               has("other rules") && has("hfoo"));
    CHECK(server.call(*admin, R"({"restore_match": {"save": "other"}})").status().has_notice());
    CHECK_FALSE(server.call(*admin, R"({"restore_match": {"save": "other"}})").status().has_notice());

    const pb::Error error = server.call(*admin, R"({"restore_match": {"save": "film"}})").error();
    CHECK(error.code() == pb::ERROR_CODE_INVALID);
    CHECK_THAT(error.message(), has("film.save: this is a recording"));
    CHECK(server.lobby.metrics().storage_failures == 0);
}

TEST_CASE("a restore waits for a keyframe that is being written") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        FakeServer server({{demo_game().rules, nullptr, std::make_shared<FakeDisk>(seed), 1}}, {.step = true},
                          seed);
        const auto admin = server.join();
        server.call(*admin, R"({"save_match": {"save": "s"}})");
        server.join()->send(R"({"step": {"ticks": 5}})");
        CHECK(server.call(*admin, R"({"restore_match": {"save": "s"}})").has_status());
    }
}

TEST_CASE("create_match on a server that plays a recording starts a second replay") {
    Lobby::Setup setup{{demo_game().rules}};
    const BlockIndex recording = index_of(record(demo_scenario(), 30));
    setup.matches.replay = std::make_shared<const BlockIndex>(recording);
    FakeServer server(std::move(setup), {}, 1, std::make_unique<Playback>(recording));
    const auto admin = server.join();
    CHECK(server.call(*admin, R"({"create_match": {"match": "m"}})").status().end_tick() == 30);
    CHECK(server.call(*admin, R"({"control": {"match": "m", "seek": 20}})").status().units() == 36);
    CHECK(server.world().tick() == 0);
}

TEST_CASE("a journal of the first release resumes, and goes on in a new segment") {
    const TempFolder folder;
    std::filesystem::copy(source_path("tests/fixtures/v1/journal"), folder / "journal");
    for (const Tick tick : {32U, 34U}) {
        FakeServer server({{demo_game().rules, std::make_shared<const Scenario>("demo", demo_scenario()),
                            open_disk_folder(folder / "journal", true)}},
                          {.step = true});
        CHECK(server.call(*server.join(), R"({"step": {"ticks": 2}})").ok().tick() == tick);
        CHECK(server.world().glance(100).has_value());
    }
}

}  // namespace aurasim::test

#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/server/followers.hpp"
#include "tests/support/server/journaled.hpp"
#include "tests/support/server/library.hpp"
#include "tests/support/world/random_rules.hpp"

namespace aurasim::test {
namespace {

constexpr std::string_view ten_steps = R"({"step": {"ticks": 10}})";

}  // namespace

TEST_CASE("each observer scrubs its own replay, within a limit, and that closes with its last client") {
    const Library library;
    FakeServer server(library.setup({.guest_replays = 6}), {.step = true});
    const auto opener = server.join("observer");
    CHECK(server.call(*opener, R"({"list_matches": {}})").match_list().replays(0) == "demo");
    for (const char* name : {"one", "two"})
        CHECK(server.call(*opener, create(name, R"("replay": "demo", "paused": true)")).status().end_tick() ==
              100);
    CHECK(server.call(*opener, create("three", R"("replay": "demo")")).error().code() ==
          pb::ERROR_CODE_LIMIT);
    CHECK(server.call(*opener, create("live", R"("fork": "default")")).error().code() ==
          pb::ERROR_CODE_FORBIDDEN);

    const std::string seek = R"({"control": {"seek": 60}})";
    const auto scrubber = server.join("observer", "one");
    const auto onlooker = server.join("observer", "one");
    CHECK(server.call(*scrubber, seek).status().tick() == 60);
    CHECK(server.call(*server.join("other"), R"({"control": {"match": "one", "seek": 1}})").has_error());
    CHECK(server.call(*opener, R"({"control": {"paused": true}})").error().code() ==
          pb::ERROR_CODE_FORBIDDEN);
    CHECK(server.lobby.find("two~1")->status().tick() == 0);

    const auto after_a_while = [&](const char* match, int seconds) {
        server.machine.run_for(std::chrono::seconds(seconds));
        return server.lobby.find(MatchOptions::guest_key(match, 1)) != nullptr;
    };
    scrubber->disconnect();
    CHECK(after_a_while("one", 1));
    onlooker->disconnect();
    CHECK_FALSE(after_a_while("one", 1));
    CHECK(after_a_while("two", 30));
    opener->disconnect();
    CHECK(after_a_while("two", 5));
    CHECK_FALSE(after_a_while("two", 10));
}

TEST_CASE("a guest's replay that nobody joins is closed, and a recording's parts keep their names") {
    const Library library;
    library.add("game-2", record("", 3));
    FakeServer server(library.setup(), {.step = true});
    const auto opener = server.join("observer");
    REQUIRE(server.call(*opener, create("idle", R"("replay": "demo")")).has_status());
    server.machine.run_for(std::chrono::seconds(65));
    CHECK(server.lobby.find("idle~1") == nullptr);

    const auto admin = server.join("admin");
    CHECK_THAT(server.call(*admin, R"({"record_match": {"record": "game"}})").error().message(),
               has("mixed up"));
    REQUIRE(server.call(*admin, R"({"record_match": {"record": "final"}})").has_status());
    CHECK_THAT(server.call(*admin, create("other", R"("record": "final-2")")).error().message(),
               has("mixed up"));
    CHECK_THAT(server.call(*admin, create("early", R"("replay": "final-2")")).error().message(),
               has("still being recorded"));
    server.call(*admin, R"({"record_match": {}})");
    CHECK(server.call(*admin, create("other", R"("record": "final-2")")).has_status());
}

TEST_CASE("a name that is bad or taken, or a damaged recording, is refused and changes nothing") {
    const Library library;
    std::string damaged = record(demo_scenario(), 300);
    library.add("cut", damaged.substr(0, damaged.size() - 5));
    damaged.at(damaged.size() / 2) ^= 1;
    library.add("damaged", damaged);
    library.add("My game v1.2", record("", 3));
    FakeServer server(library.setup(), {.step = true});
    const auto admin = server.join("admin");
    const auto error = [&](const std::string& rest) {
        return server.call(*admin, create("new", rest)).error().message();
    };
    CHECK_THAT(error(R"("replay": "../demo")"), has("is no name"));
    CHECK_THAT(error(R"("replay": "dem")"), has("did you mean \"demo\""));
    CHECK(error(R"("replay": "damaged")").starts_with("damaged.recording: "));
    CHECK_THAT(error(R"("record": "a/b")"), has("is no name"));
    CHECK_THAT(error(R"("record": "demo")"), has("already a recording"));
    CHECK_THAT(error(R"("record": "x", "save": "none")"), has("no save"));
    CHECK_THAT(error(R"("fork": "none")"), has("no match"));
    CHECK(library.disk->list().size() == 4);
    CHECK_THAT(server.call(*admin, create("new", R"("replay": "cut")")).status().notice(), has("cut short"));
    CHECK(server.call(*admin, create("odd", R"("replay": "My game v1.2")")).has_status());
}

TEST_CASE("a recording starts at any moment, and goes on in another file after a restore") {
    const Library library;
    FakeServer server(library.setup(), {.step = true});
    const auto admin = server.join("admin");
    server.call(*admin, ten_steps);
    server.call(*admin, spawn_request);
    server.call(*admin, R"({"save_match": {"save": "early"}})");
    CHECK(server.call(*admin, R"({"record_match": {"record": "game"}})").status().recording() == "game");
    server.call(*admin, spawn_request);
    server.call(*admin, ten_steps);
    const std::uint64_t first = server.world().state_hash();
    CHECK(server.call(*admin, R"({"restore_match": {"save": "early"}})").status().tick() == 10);
    CHECK(library.played("game").state_hash() == first);
    CHECK_THAT(server.call(*admin, R"({"transcript": {}})").transcript().reason(), has("restored"));

    server.call(*admin, ten_steps);
    CHECK_FALSE(server.call(*admin, R"({"record_match": {}})").status().has_recording());
    CHECK(library.played("game-2").state_hash() == server.world().state_hash());
    CHECK(server.call(*admin, R"({"delete_save": {"save": "early"}})").has_ok());
    CHECK(server.call(*admin, R"({"restore_match": {"save": "early"}})").error().code() ==
          pb::ERROR_CODE_NOT_FOUND);
}

TEST_CASE("a recording that cannot be ended says so") {
    const Library library;
    FakeServer server(library.setup(), {.step = true});
    const auto admin = server.join("admin");
    server.call(*admin, create("side", R"("record": "game")"));
    library.disk->is_full = true;
    const std::string end =
        GENERATE(R"({"record_match": {"match": "side"}})", R"({"close_match": {"match": "side"}})");
    admin->send(end);
    server.machine.run_for(std::chrono::seconds(1));
    CHECK_THAT(admin->received.back().error().message(), has("not whole: No space left"));
}

TEST_CASE("a fork plays on as its source does, with its scenario, its journal and its recording") {
    const Library library;
    auto journal = std::make_shared<FakeDisk>(2);
    const auto serve = [&] {
        Lobby::Setup setup = library.setup();
        setup.matches.journal = journal;
        return FakeServer(std::move(setup), {.step = true});
    };
    const Tick fork_at = GENERATE(0U, 20U, 30U);
    {
        FakeServer server = serve();
        const auto admin = server.join("admin");
        server.call(*admin, fmt::format(R"({{"step": {{"ticks": {}}}}})", fork_at));
        server.call(*admin, spawn_request);
        CHECK(server.call(*admin, create("copy", R"("fork": "default", "record": "copy")")).status().step());
        const auto forked = server.join("admin", "copy");
        for (int ticks = GENERATE(0, 1); ticks != 0; --ticks) {
            server.call(*forked, one_step);
            server.call(*admin, one_step);
        }
        const auto left = journal->after_power_cut();
        server.shut_down();
        journal = left;
    }
    FakeServer server = serve();
    for (const char* match : {"default", "copy"})
        server.call(*server.join("admin", match), R"({"step": {"ticks": 300}})");
    CHECK(server.lobby.find("copy")->world().state_hash() == server.world().state_hash());
    server.call(*server.join("admin"), R"({"record_match": {"match": "copy"}})");
    CHECK(library.played("copy-2").state_hash() == server.world().state_hash());
}

TEST_CASE("a restore keeps the scenario on request, also over a restart") {
    Journaled journaled;
    const std::string script = R"({"spawn": {"type": "hfoo"}}
        {"tick": 2, "spawn": {"type": "hfoo"}}
        {"tick": 5, "spawn": {"type": "hfoo"}})";
    const Tick saved_at = GENERATE(0U, 2U, 3U);
    {
        FakeServer server = journaled.serve(script);
        const auto admin = server.join();
        server.call(*admin, fmt::format(R"({{"step": {{"ticks": {}}}}})", saved_at));
        server.call(*admin, R"({"command": {"damage": {"unit": 1, "amount": 1}}})");
        server.call(*admin, R"({"save_match": {"save": "start"}})");
        server.call(*admin, ten_steps);
        server.call(*admin, R"({"restore_match": {"save": "start", "keep_scenario": true}})");
        if (GENERATE(false, true)) server.call(*admin, one_step);
        journaled.cut_off(server);
    }
    FakeServer server = journaled.serve(script);
    server.call(*server.join(), ten_steps);
    CHECK(server.world().unit_count() == 3);
}

TEST_CASE("a save that is written over is not served from memory") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    for (std::uint32_t units = 1; units <= 3; ++units) {
        server.call(*admin, spawn_request);
        server.call(*admin, R"({"save_match": {"save": "same"}})");
        for (int round = 0; round < 2; ++round)
            CHECK(server.call(*admin, R"({"restore_match": {"save": "same"}})").status().units() == units);
    }
}

}  // namespace aurasim::test

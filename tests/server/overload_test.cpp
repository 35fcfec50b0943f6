#include <fmt/format.h>

#include "server/runtime/pin.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/journaled.hpp"

namespace aurasim::test {
namespace {

using std::chrono::milliseconds;

/// A match that starts with this many trees, and has a token for each role.
Lobby::Setup forest(std::size_t trees, ServerLimits limit = {}) {
    auto script = std::make_shared<Scenario>();
    script->prepend(std::vector<Command>(trees, command::Spawn{.type = "Tree"_id}));
    Lobby::Setup setup{{demo_game().rules, script}, limit};
    setup.tokens.add("tokens", "admin a, player:1 p, observer o", 1);
    return setup;
}

/// A client each of whose answers takes `cost` to make, and that has many requests waiting.
std::shared_ptr<FakeClient> poller(FakeServer& server, Duration cost, const std::string& request) {
    auto client = server.join("o");
    client->on_message = [&server, cost] { server.machine.stall(cost); };
    for (int count = 0; count < 100; ++count) client->send(request);
    return client;
}

}  // namespace

TEST_CASE("a frame that is too large to resend becomes a snapshot in pieces") {
    FakeServer server(forest(21'000), {});
    server.machine.run_for(milliseconds(1000));
    const auto observer = server.join("o", "", Encoding::json);
    const pb::Snapshot first = server.call(*observer, R"({"subscribe": {"from_tick": 0}})").snapshot();
    CHECK(first.cause() == pb::Snapshot::CAUSE_CANNOT_RESUME);
    CHECK(first.units_size() == 2000);
    CHECK(observer->received.size() == 10);
    CHECK(server.call(*observer, R"({"subscribe": {"from_tick": 1}})").has_ok());
}

TEST_CASE("a frame that is encoded in pieces arrives as one, in every form") {
    FakeServer server(forest(4500), {.step = true});
    const auto client = server.join("a", "", GENERATE(Encoding::delimited, Encoding::binary, Encoding::json));
    const std::string form = GENERATE("", R"("packed": true)", R"("track_every": 1)");
    Mirror mirror;
    mirror.take(server.call(*client, "{\"subscribe\": {" + form + "}}"));
    server.call(*client, R"({"step": {"ticks": 1}})");
    REQUIRE(client->received.size() == 1);
    CHECK(client->received[0].frame().has_tracks() == (form.find("track") != std::string::npos));
    mirror.take(client->received[0]);
    CHECK(mirror.facts().size() == 4500);
}

TEST_CASE("clients are served in turn, and no tick is late beside costly ones") {
    FakeServer server(forest(0, {.queued_bytes = 1}), {});
    std::vector<std::shared_ptr<FakeClient>> pollers(30);
    for (auto& client : pollers) client = server.join("o");
    for (const auto& client : pollers) {
        client->on_message = [&server] { server.machine.stall(milliseconds(10)); };
        for (int count = 0; count < 100; ++count) client->send(R"({"list_matches": {}})");
    }
    server.machine.run_for(milliseconds(3000));

    const auto player = FakeClient::connect(server.lobby);
    player->send(R"({"hello": {"protocol": 1, "token": "p"}})");
    player->send(R"({"query": {"clock": {}}})");
    server.machine.run_for(milliseconds(450));
    CHECK(player->received.size() == 2);
    CHECK(server.lobby.metrics().overruns == 0);
    CHECK(server.world().tick() >= 34);
    for (const auto& client : pollers)
        CHECK((client->received.size() >= 10 && client->received.size() <= 13));
}

TEST_CASE("a client's share is of time, not of requests") {
    FakeServer server(forest(0, {.queued_bytes = 1}), {.step = true});
    const auto cheap = server.join("o");
    const auto costly = poller(server, milliseconds(20), R"({"ping": {}})");
    cheap->on_message = [&server] { server.machine.stall(milliseconds(2)); };
    for (int count = 0; count < 100; ++count) cheap->send(R"({"ping": {}})");
    server.machine.run_for(milliseconds(300));
    CHECK(costly->received.size() >= 5);
    CHECK(cheap->received.size() >= 5 * costly->received.size());
}

TEST_CASE("a subscriber that never catches up still has its requests answered") {
    FakeServer server(forest(0, {.queued_bytes = 1}), {});
    const auto client = server.join("a");
    server.call(*client, R"({"subscribe": {}})");
    client->on_message = [&server] { server.machine.stall(milliseconds(150)); };
    server.machine.run_for(milliseconds(2000));
    const std::uint32_t id = client->send(R"({"control": {"paused": true}})");
    server.machine.run_for(milliseconds(3000));
    client->on_message = nullptr;
    CHECK(std::ranges::count(client->received, id, &pb::Response::id) == 1);
}

TEST_CASE("a watcher with tracks gets every frame of another's step, and then the status") {
    FakeServer server(forest(0, {.queued_bytes = 4096}), {.step = true});
    const auto watcher = server.join("o");
    const auto admin = server.join("a");
    server.call(*watcher, R"({"subscribe": {"track_every": 1, "status": true}})");
    admin->send(R"({"step": {"ticks": 500}})");
    server.call(*admin, R"({"control": {"paused": true}})");
    REQUIRE(watcher->received.size() == 501);
    CHECK(watcher->received[499].frame().tick() == 499);
    CHECK(watcher->received.back().status().paused());
}

TEST_CASE("refused commands keep no tick waiting for the disk") {
    Lobby::Setup setup = forest(0);
    setup.matches.journal = std::make_shared<FakeDisk>(1);
    FakeServer server(std::move(setup), {});
    server.machine.disk_is_stalled = true;
    CHECK(server.call(*server.join("o"), spawn_request).error().code() == pb::ERROR_CODE_FORBIDDEN);
    server.machine.run_for(milliseconds(1000));
    CHECK(server.world().tick() == 10);
}

TEST_CASE("stalled subscribers share a bounded number of snapshots") {
    FakeServer server(forest(150'000, {.queued_bytes = 65'536}), {.step = true});
    const auto admin = server.join("a");
    std::vector<std::shared_ptr<FakeClient>> stalled(60);
    for (auto& client : stalled) {
        server.call(*admin, R"({"step": {"ticks": 1}})");
        client = server.join("o");
        client->set_stalled(true);
        client->send(R"({"subscribe": {}})");
        server.settle();
    }
    CHECK(Pin::total() > 2 * limits::mebibyte);
    CHECK(Pin::total() < limits::snapshot_bytes + stalled.size() * 2 * 65'536);

    stalled.back()->set_stalled(false);
    server.settle();
    Mirror mirror;
    for (pb::Response& response : stalled.back()->received) mirror.take(std::move(response));
    CHECK(mirror.is_whole());
    CHECK(mirror.next_tick() == server.world().tick());
}

TEST_CASE("the clients that pin the most are dropped when all together pass the limit") {
    constexpr std::size_t budget = 4 * limits::mebibyte;
    FakeServer server(forest(10'000, {.pinned_bytes = budget}), {});
    const auto polite = server.join("o");
    server.call(*polite, R"({"subscribe": {"units": [1]}})");
    std::vector<std::shared_ptr<FakeClient>> hoarders(8);
    for (auto& client : hoarders) {
        client = server.join("o");
        client->set_stalled(true);
        for (int count = 0; count < 20; ++count)
            client->send(R"({"query": {"list_units": {"scenery": true}}})");
        server.settle();
        CHECK(Pin::total() <= budget);
    }
    server.machine.run_for(milliseconds(1000));
    CHECK_FALSE(polite->is_closed());
    hoarders[0]->set_stalled(false);
    server.settle();
    CHECK_THAT(hoarders[0]->received.back().error().message(), has("short of memory"));
}

TEST_CASE("a wide view gives way to a narrow one") {
    FakeServer server(forest(100, {.view_work = 900}), {.step = true});
    const auto wide = server.join("a");
    server.call(*wide, R"({"step": {"ticks": 1}})");
    CHECK(server.call(*wide, R"({"subscribe": {"track_every": 1}})").has_snapshot());
    CHECK(server.call(*server.join("o"), R"({"subscribe": {"track_every": 1}})").error().code() ==
          pb::ERROR_CODE_LIMIT);
    CHECK(server.call(*server.join("o"), R"({"subscribe": {"units": [1]}})").has_snapshot());
    CHECK(wide->is_closed());
}

TEST_CASE("only an admin may list a huge blight") {
    FakeServer server(forest(0), {.step = true});
    const auto admin = server.join("a");
    for (int ring = 0; ring < 8; ++ring) {
        server.call(*admin, fmt::format(R"({{"command": {{"blight": {{"radius": {}, "blighted": {}}}}}}})",
                                        1'000'000 - 5000 * ring, ring % 2 == 0));
    }
    const char* request = R"({"query": {"blight_map": {}}})";
    CHECK(server.call(*server.join("o"), request).error().code() == pb::ERROR_CODE_LIMIT);
    CHECK(server.call(*admin, request).blight_map().spans_size() > 100'000);
}

TEST_CASE("what cannot be a command is refused before it is stored") {
    const Journaled journaled;
    FakeServer server = journaled.serve();
    const auto client = server.join();
    server.call(*client, spawn_request);
    const std::string log = journaled.read("default.000001.log");
    const pb::Error error =
        server
            .call(*client, fmt::format(R"({{"command": {{"learn": {{"unit": 1, "ability": "{}"}}}}}})",
                                       std::string(60'000, 'x')))
            .error();
    CHECK(error.code() == pb::ERROR_CODE_REJECTED);
    CHECK(error.message().size() < 200);
    CHECK(journaled.read("default.000001.log") == log);
}

TEST_CASE("a match that plays no ticks rotates its log by size") {
    Journaled journaled;
    FakeServer server = journaled.serve(R"({"spawn": {"unit": 9, "type": "hfoo"}})");
    const auto client = server.join();
    pb::Request move = request_from(R"({"command": {"move": {"unit": 9, "x": 1.5, "y": 2.5}}})");
    for (std::size_t bytes = 0; bytes < limits::journal_log_bytes * 11 / 10;
         bytes += 1000 * move.command().ByteSizeLong()) {
        for (int count = 0; count < 1000; ++count) client->send(move);
        server.settle();
        client->received.clear();
    }
    CHECK(server.call(*client, spawn_request).ok().unit() == 10);
    journaled.cut_off(server);
    CHECK(journaled.recovered().position.good_keyframe == 2);

    FakeServer resumed = journaled.serve(R"({"spawn": {"unit": 9, "type": "hfoo"}})");
    CHECK(resumed.call(*resumed.join(), R"({"step": {"ticks": 2}})").has_ok());
    CHECK(resumed.world().unit_count() == 2);
    journaled.cut_off(resumed);
    CHECK(journaled.recovered().world.tick() == 2);
}

TEST_CASE("a long step stops when its client goes, or another pauses the match") {
    FakeServer server(forest(0), {.step = true});
    const auto other = server.join("a");
    const auto stepper = server.join("a");
    server.call(*stepper, R"({"subscribe": {}})");
    stepper->on_message = [&server] { server.machine.stall(milliseconds(1)); };
    stepper->send(R"({"step": {"ticks": 1000000}})");
    server.machine.run_for(milliseconds(50));
    if (GENERATE(false, true)) {
        stepper->disconnect();
        server.settle();
    } else {
        server.call(*other, R"({"control": {"paused": true}})");
        CHECK(stepper->received.back().ok().tick() == server.world().tick());
    }
    CHECK(server.world().tick() > 0);
    CHECK(server.world().tick() < 1'000'000);
}

TEST_CASE("a refused command does not bring on the next tick's scripted lines") {
    Lobby::Setup setup = forest(0);
    setup.matches.script = std::make_shared<const Scenario>(
        "s", R"({"tick": 1, "spawn": {"unit": 5, "type": "hfoo", "owner": 1}})");
    FakeServer server(std::move(setup), {.step = true});
    server.call(*server.join("a"), R"({"step": {"ticks": 1}})");
    for (const char* token : {"o", "p", "a"}) {
        CHECK(server.call(*server.join(token), R"({"command": {"stop": {"unit": 6}}})").has_error());
        CHECK(server.world().unit_count() == 0);
    }
    CHECK(server.call(*server.join("p"), R"({"command": {"stop": {"unit": 5}}})").ok().tick() == 1);
}

TEST_CASE("an unexpected exception stops one match, which says why") {
    const Journaled journaled;
    FakeServer server = journaled.serve({}, {});
    const auto admin = server.join();
    server.call(*admin, R"({"create_match": {"match": "m"}})");
    const auto victim = server.join("", "m");
    server.machine.next_disk_task_throws = true;
    victim->send(spawn_request);
    server.settle();
    server.machine.run_for(std::chrono::seconds(10));

    CHECK(victim->is_closed());
    CHECK_THAT(victim->received.back().error().message(), has("has stopped") && has("bad_alloc"));
    CHECK_THAT(server.call(*admin, R"({"control": {"match": "m"}})").status().failure(), has("bad_alloc"));
    CHECK(server.call(*admin, R"({"save_match": {"match": "m", "save": "s"}})").has_error());
    CHECK(server.world().tick() == 100);
    CHECK(server.lobby.is_healthy());
    CHECK_THAT(server.lobby.metrics().text(), has("aurasim_stopped_matches 1"));
    CHECK(server.shut_down() == Ending::failed);
}

TEST_CASE("an exception while one client is served drops only that client") {
    FakeServer server(forest(0), {});
    const auto other = server.join("o");
    const auto victim = server.join("o");
    victim->on_message = [thrown = false]() mutable {
        if (!std::exchange(thrown, true)) throw std::bad_alloc();
    };
    victim->send(R"({"ping": {}})");
    server.settle();
    CHECK(victim->is_closed());
    CHECK(server.call(*other, R"({"ping": {}})").has_ok());
}

TEST_CASE("the metrics name the matches that overrun, and only a few") {
    FakeServer server(forest(0), {});
    const auto admin = server.join("a");
    for (int number = 0; number < 30; ++number)
        server.call(*admin, fmt::format(R"({{"create_match": {{"match": "m{}"}}}})", number));
    server.machine.stall(milliseconds(450));
    server.settle();
    const std::string text = server.lobby.metrics().text();
    std::size_t series = 0;
    for (std::size_t at = 0; (at = text.find("overruns_total{match=", at + 1)) != std::string::npos;)
        ++series;
    CHECK(series == 20);
    CHECK_THAT(text, has("\"} 3\n"));
}

}  // namespace aurasim::test

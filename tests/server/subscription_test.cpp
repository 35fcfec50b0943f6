#include <fmt/format.h>

#include "server/wire/commands.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/followers.hpp"
#include "tests/support/server/recordings.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {

TEST_CASE("a snapshot plus frames gives the server's units, buffs and effects for any join tick") {
    for (std::uint64_t seed = 16; seed < 20; ++seed) {
        const auto rules = random_rules(seed);
        RandomCommands commands(*rules, seed, 30);
        FakeServer server({{rules}}, {.step = true}, seed);
        const auto admin = server.join();
        World unwatched(rules);
        std::deque<Follower> followers;
        for (int tick = 0; tick < 45; ++tick) {
            // One joins before the tick's commands, and one, with a filter, after them.
            followers.emplace_back(server, R"({"subscribe": {}})");
            const std::vector<Command> batch = commands.next_tick();
            send_commands(server, *admin, batch);
            Follower& late =
                followers.emplace_back(server, tick % 2 == 0 ? R"({"subscribe": {"packed": true}})"
                                                             : R"({"subscribe": {"owners": [0, 1]}})");
            if (tick % 2 != 0) late.filter.owners = {0, 1};
            server.call(*admin, one_step);
            for (Follower& follower : followers) {
                if (tick % 11 == 0 && follower.facts() != Mirror::facts_of(server.world(), follower.filter)) {
                    FAIL("seed " << seed << ", tick " << tick);
                }
            }
            for (const Command& command : batch) unwatched.apply(command);
            unwatched.simulate();
            unwatched.advance();
        }
        CHECK(server.world().state_hash() == unwatched.state_hash());
    }
}

TEST_CASE("a unit that walks into a region arrives with its effects, and leaves with them") {
    FakeServer server(demo_match(), {.step = true});
    Follower follower(
        server, R"({"subscribe": {"region": {"min_x": -700, "max_x": 100, "min_y": 0, "max_y": 900}}})");
    follower.filter.region =
        request_from(R"({"subscribe": {"region": {"min_x": -700, "max_x": 100, "min_y": 0, "max_y": 900}}})")
            .subscribe()
            .region();
    std::vector<std::size_t> sizes;
    for (int round = 0; round < 40; ++round) {
        server.call(*follower.client, R"({"step": {"ticks": 10}})");
        REQUIRE(follower.facts() == Mirror::facts_of(server.world(), follower.filter));
        sizes.push_back(follower.facts().size());
    }
    CHECK(sizes.front() == 1);
    CHECK(sizes.at(9) > 20);
    CHECK(sizes.back() == 1);
}

TEST_CASE("tracks follow position, life and mana, and tell only what changed") {
    FakeServer server(demo_match(), {.step = true});
    const auto client = server.join();
    server.call(*client, one_step);
    const pb::Tracks first =
        server.call(*client, R"({"subscribe": {"units": [1, 4], "track_every": 10}})").snapshot().tracks();
    CHECK(first.unit_size() == 2);
    CHECK(first.providers(0).auras(0).ability() == "Alif");
    server.call(*client, R"({"step": {"ticks": 10}})");
    CHECK_FALSE(client->received.front().frame().has_tracks());
    const pb::Tracks later = client->received.back().frame().tracks();
    REQUIRE(later.unit_size() == 1);
    CHECK(later.life(0) == 150.55);
    CHECK(later.x(0) > first.x(1));
}

TEST_CASE("a client resumes with no gap and no duplicate, or is told that it cannot") {
    FakeServer server(demo_match({.resume_ticks = 50}), {.step = true});
    const auto admin = server.join();
    Follower follower(server, R"({"subscribe": {}})");
    const auto reconnect_after = [&](int ticks, std::uint64_t epoch) {
        follower.facts();
        follower.client->disconnect();
        server.call(*admin, fmt::format(R"({{"step": {{"ticks": {}}}}})", ticks));
        follower.client = server.join();
        follower.client->send(fmt::format(R"({{"subscribe": {{"from_tick": {}, "epoch": {}}}}})",
                                          follower.mirror.next_tick(), epoch));
        server.settle();
        pb::Response answer = follower.client->received.front();
        CHECK(follower.facts() == Mirror::facts_of(server.world()));
        return answer;
    };
    follower.facts();
    CHECK(reconnect_after(50, follower.mirror.epoch()).has_ok());
    CHECK(reconnect_after(51, follower.mirror.epoch()).snapshot().cause() ==
          pb::Snapshot::CAUSE_CANNOT_RESUME);
    CHECK(reconnect_after(1, follower.mirror.epoch() + 1).snapshot().cause() ==
          pb::Snapshot::CAUSE_CANNOT_RESUME);
}

TEST_CASE("a large snapshot comes in bounded pieces") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    send_commands(server, *admin, std::vector<Command>(5000, command::Spawn{.type = "Tree"_id}));
    server.call(*admin, one_step);
    Follower follower(server, R"({"subscribe": {}})");
    CHECK(follower.client->received.size() == 3);
    CHECK(follower.facts().size() == 5000);
}

TEST_CASE("a slow reader holds bounded memory, then gets a fresh snapshot or is dropped") {
    FakeServer server(demo_match({.queued_bytes = 4096, .resume_ticks = 20}), {});
    Follower slow(server, GENERATE(R"({"subscribe": {}})", R"({"subscribe": {"track_every": 1}})"));
    slow.client->set_stalled(true);
    server.machine.run_for(std::chrono::seconds(20));
    CHECK(server.world().tick() == 200);
    CHECK(slow.client->queued_weight() < 16'384);
    slow.client->set_stalled(false);
    server.settle();
    CHECK(slow.facts() == Mirror::facts_of(server.world()));
    CHECK(slow.mirror.snapshots() == 2);

    slow.client->set_stalled(true);
    server.machine.run_for(std::chrono::seconds(31));
    slow.client->set_stalled(false);
    server.settle();
    CHECK_THAT(slow.client->received.back().error().message(), has("too slow"));
    CHECK_THAT(server.lobby.metrics().text(), has("aurasim_drops_total{reason=\"too_slow\"} 1"));
}

TEST_CASE("the status of a replay's end follows its last frame") {
    FakeServer server({{demo_game().rules}}, {}, 1,
                      std::make_unique<Playback>(index_of(record(demo_scenario(), 20))));
    const Follower follower(server, R"({"subscribe": {"status": true, "track_every": 1}})");
    server.machine.run_for(std::chrono::seconds(3));
    CHECK(follower.client->received.back().status().tick() == 20);
}

TEST_CASE("a replay pauses, seeks and changes speed, and a seek leaves no stale effect") {
    const auto rules = demo_game().rules;
    FakeServer server({{rules}}, {}, 1, std::make_unique<Playback>(index_of(record(demo_scenario(), 300))));
    Follower follower(server, R"({"subscribe": {"status": true}})");
    const auto admin = server.join();
    server.call(*admin, R"({"control": {"speed": 10}})");
    server.machine.run_for(std::chrono::seconds(1));
    CHECK(server.call(*admin, R"({"control": {"paused": true}})").status().tick() == 100);
    const std::set<std::string> at_the_fountain = follower.facts();

    server.call(*admin, R"({"control": {"seek": 10}})");
    CHECK(follower.facts() == Mirror::facts_of(server.world()));
    CHECK(follower.facts() != at_the_fountain);
    CHECK_THAT(server.call(*admin, R"({"control": {"seek": 301}})").error().message(), has("0 to 300"));
    CHECK_THAT(server.call(*admin, R"({"command": {"stop": {"unit": 3}}})").error().message(),
               has("recording"));

    server.call(*admin, R"({"control": {"paused": false}})");
    server.machine.run_for(std::chrono::seconds(9));
    CHECK(follower.client->received.back().status().paused());
    CHECK(server.world().tick() == 300);
}

}  // namespace aurasim::test

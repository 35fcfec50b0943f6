#include <fmt/format.h>

#include <cmath>

#include "server/wire/json/json.hpp"
#include "server/wire/tracks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/followers.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {
namespace {

std::string region_from(int min_x) {
    return fmt::format(R"("region": {{"min_x": {}, "min_y": -1e6, "max_x": 2e6, "max_y": 1e6}})", min_x);
}

/// The middle of a world's units from west to east, so that a region from there holds about half.
int middle_x(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::ranges::sort(units, {}, [](const UnitSummary& unit) { return unit.at.x; });
    return static_cast<int>(units.at(units.size() / 2).at.x / game_unit);
}

UnitFilter filter_of(const std::string& fields) {
    pb::Subscribe request;
    REQUIRE(from_json("{" + fields + "}", request).empty());
    return UnitFilter::from(request);
}

/// A match of random commands, which a test plays tick by tick.
struct RandomMatch {
    explicit RandomMatch(std::uint64_t seed, ServerLimits limit = {})
        : rules(random_rules(seed)),
          commands(*rules, seed, 40),
          server(with_roles({{rules}, limit}), {.step = true}, seed),
          admin(server.join("admin")) {
        play();
    }

    void command() { send_commands(server, *admin, commands.next_tick()); }
    void play(int ticks = 1) {
        for (; ticks != 0; --ticks) {
            command();
            server.call(*admin, one_step);
        }
    }

    std::shared_ptr<const Ruleset> rules;
    RandomCommands commands;
    FakeServer server;
    std::shared_ptr<FakeClient> admin;
};

std::vector<pb::Tracks> take_tracks(FakeClient& client) {
    std::vector<pb::Tracks> all;
    for (const pb::Response& each : std::exchange(client.received, {}))
        all.push_back(each.has_frame() ? each.frame().tracks() : each.snapshot().tracks());
    return all;
}

}  // namespace

TEST_CASE("a client with a filter resumes with the very frames that it missed") {
    const bool server_saw_it_go = GENERATE(false, true);
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        RandomMatch match(seed);
        const std::string fields = region_from(middle_x(match.server.world())) + R"(, "track_every": 1)";
        Follower follower(match.server, "{\"subscribe\": {" + fields + "}}", "observer");
        match.play(5);
        follower.facts();
        if (server_saw_it_go) follower.client->disconnect();
        match.play(3);

        follower.client = match.server.join("observer");
        REQUIRE(match.server
                    .call(*follower.client,
                          fmt::format(R"({{"subscribe": {{{}, "from_tick": {}, "epoch": "{}"}}}})", fields,
                                      follower.mirror.next_tick(), follower.mirror.epoch()))
                    .has_ok());
        REQUIRE(follower.client->received.size() == 3);
        CHECK(follower.client->received.back().frame().tracks().unit_size() > 0);
        CHECK(follower.facts() == Mirror::facts_of(match.server.world(), filter_of(fields)));
        match.play(5);
        CHECK(follower.facts() == Mirror::facts_of(match.server.world(), filter_of(fields)));
        CHECK(follower.mirror.snapshots() == 1);
    }
}

TEST_CASE("a view that is gone, or another one, gives a snapshot") {
    RandomMatch match(1, {.resume_ticks = 5});
    Follower(match.server, R"({"subscribe": {"owners": [0]}})", "observer").client->disconnect();
    const auto resume = [&](int owner) {
        return match.server.call(
            *match.server.join("observer"),
            fmt::format(R"({{"subscribe": {{"owners": [{}], "from_tick": 1}}}})", owner));
    };
    match.play(2);
    CHECK(resume(1).snapshot().cause() == pb::Snapshot::CAUSE_CANNOT_RESUME);
    match.play(6);
    CHECK(resume(0).snapshot().cause() == pb::Snapshot::CAUSE_CANNOT_RESUME);
}

TEST_CASE("a region moves without a snapshot, between ticks or within one") {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        RandomMatch match(seed);
        const int middle = middle_x(match.server.world());
        Follower follower(
            match.server,
            fmt::format(R"({{"subscribe": {{{}, "packed": {}}}}})", region_from(middle), seed % 2 == 0),
            "observer");
        for (int round = 0; round < 20; ++round) {
            const bool within_tick = round % 2 != 0;
            if (within_tick) match.command();
            const std::string fields = region_from(middle + 300 * (round % 5 - 2));
            const std::uint32_t id = follower.client->send("{\"refilter\": {" + fields + "}}");
            match.server.settle();
            REQUIRE(follower.client->received.back().id() == id);
            REQUIRE(follower.client->received.back().has_view_change());
            if (!within_tick)
                REQUIRE(follower.facts() == Mirror::facts_of(match.server.world(), filter_of(fields)));
            match.play();
            REQUIRE(follower.facts() == Mirror::facts_of(match.server.world(), filter_of(fields)));
        }
        CHECK(follower.mirror.snapshots() == 1);
    }
}

TEST_CASE("a large change of view is one message, in each encoding") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    send_commands(server, *admin, std::vector<Command>(4500, command::Spawn{.type = "hfoo"_id}));
    server.call(*admin, one_step);
    const auto client = server.join({}, {}, GENERATE(Encoding::delimited, Encoding::binary, Encoding::json));
    CHECK(server.call(*client, R"({"refilter": {}})").has_error());
    server.call(*client, R"({"subscribe": {"owners": [1], "track_every": 1}})");
    const pb::Frame change = server.call(*client, R"({"refilter": {"owners": [0]}})").view_change();
    CHECK(change.tick() == 1);
    CHECK(change.events_size() == 4500);
    CHECK(change.tracks().unit_size() == 4500);
}

TEST_CASE("packed tracks unpack to the plain ones") {
    const bool goals = GENERATE(false, true);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        RandomMatch match(seed);
        const auto subscribe = [&](bool packed) {
            return Follower(
                match.server,
                fmt::format(
                    R"({{"subscribe": {{"owners": [0, 1, 2], "track_every": {}, "track_goals": {}, "packed_tracks": {}}}}})",
                    1 + seed % 3, goals, packed),
                "observer");
        };
        const Follower plain = subscribe(false);
        const Follower packed = subscribe(true);
        match.play(60);
        TrackUnpacker unpacker(goals);
        const std::vector<pb::Tracks> wanted = take_tracks(*plain.client);
        std::vector<pb::Tracks> got = take_tracks(*packed.client);
        REQUIRE(got.size() == 61);
        for (std::size_t index = 0; index < got.size(); ++index) {
            REQUIRE(got[index].unit().empty());
            unpacker.unpack(got[index]);
            REQUIRE(to_json(got[index]) == to_json(wanted.at(index)));
        }
    }
}

TEST_CASE("a walker's goal and speed are told once, and again when they change") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto admin = server.join();
    send_commands(server, *admin,
                  {command::Spawn{.type = "hfoo"_id}, command::Move{1, {3'000'000, 4'000'000}}});
    const Follower follower(server, R"({"subscribe": {"track_every": 1, "track_goals": true}})");
    server.call(*admin, R"({"step": {"ticks": 300}})");
    std::vector<pb::Tracks> told = take_tracks(*follower.client);
    std::erase_if(told, [](const pb::Tracks& tracks) { return tracks.unit().empty(); });
    REQUIRE(told.size() == 2);
    CHECK(std::array{told[0].goal_x(0), told[0].goal_y(0), told[0].speed(0)} ==
          std::array{3000.0, 4000.0, server.world().inspect(1)->move_speed.to_double()});
    CHECK(std::array{told[1].x(0), told[1].y(0), told[1].speed(0)} == std::array{3000.0, 4000.0, 0.0});
}

TEST_CASE("a player's frames hold exactly the units that it sees") {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        RandomMatch match(seed);
        match.command();
        Follower follower(match.server, R"({"subscribe": {"track_every": 1, "track_goals": true}})",
                          "player");
        for (int tick = 0; tick < 60; ++tick) {
            match.command();
            // Sight is decided once the tick is simulated.
            World simulated = match.server.world();
            simulated.simulate();
            match.server.call(*match.admin, one_step);
            const auto is_allied = [&](int owner) {
                return owner == 0 ||
                       (simulated.save_globals().allies.at(static_cast<std::size_t>(owner)) & 1U) != 0;
            };
            UnitFilter seen{.region = {}, .owners = {}, .units = {0}};
            for (const UnitSummary& summary : simulated.picture().units) {
                const UnitGlance unit = simulated.glance(summary.unit).value();
                const bool has_faded_since = match.server.world().glance(summary.unit).value().invisible;
                if (is_allied(unit.owner) || !(unit.hidden || unit.invisible || has_faded_since))
                    seen.units.push_back(unit.unit);
            }
            std::ranges::sort(seen.units);
            const pb::Tracks tracks = follower.client->received.back().frame().tracks();
            for (int row = 0; row < tracks.unit_size(); ++row) {
                REQUIRE(std::ranges::binary_search(seen.units, tracks.unit(row)));
                REQUIRE((tracks.speed(row) == 0 || is_allied(simulated.glance(tracks.unit(row))->owner)));
            }
            REQUIRE(follower.facts() == Mirror::facts_of(match.server.world(), seen));
        }
    }
}

TEST_CASE("an enemy's aura does not give its item away") {
    const std::string script = R"({"spawn": {"unit": 1, "type": "hfoo", "life": 9}}
        {"add_ability": {"unit": 1, "ability": "Alif"}}
        {"spawn": {"unit": 2, "type": "Hpal", "owner": 1}}
        {"learn": {"unit": 2, "ability": "AHad"}}
        {"add_item": {"unit": 2, "item": "flag"}})";
    const Game game = demo_game(
        {"Abnr.code=Aoar", "Abnr.DataA1=99", "Abnr.DataB1=0", "Abnr.targs1=enemy", "Alif.targs1=self"});
    FakeServer server(with_roles({{game.rules, std::make_shared<const Scenario>("script", script)}, {}}),
                      {.step = true});
    server.call(*server.join("admin"), one_step);
    const auto told = [&](const char* token) {
        std::string text;
        for (const char* query : {R"("explain": {"unit": 1})", R"("expect": {"unit": 1, "life_regen": 0})",
                                  R"("inspect": {"unit": 1})", R"("inspect": {"unit": 2})",
                                  R"("list_units": {"providers": true})"})
            text += to_json(server.call(*server.join(token), fmt::format(R"({{"query": {{{}}}}})", query)));
        return text;
    };
    CHECK_THAT(told("observer"), has("beaten by Command Aura (Abnr)") && has(R"("ability":"AHad")"));
    CHECK_THAT(told("player"), has("beaten by an aura of Paladin") && !has("Abnr") && !has("Command") &&
                                   !has(R"("ability":"AHad")"));
}

TEST_CASE("no answer shows whether an unseen unit exists") {
    const std::string seen = R"({"spawn": {"unit": 1, "type": "hcle"}}
        {"spawn": {"unit": 2, "type": "Hpal", "x": 100}}
        {"learn": {"unit": 2, "ability": "AHad"}}
        {"spawn": {"unit": 3, "type": "Hpal", "owner": 1, "x": 200}}
        {"move": {"unit": 3, "x": 9000}})";
    const std::string unseen = R"(
        {"add_item": {"unit": 3, "item": "salv"}}
        {"spawn": {"unit": 4, "type": "Hpal", "owner": 1, "x": 50}}
        {"set": {"unit": 4, "hidden": true}}
        {"spawn": {"unit": 5, "type": "nfoh", "owner": 1, "x": 60}}
        {"set": {"unit": 5, "invisible": true}}
        {"tick": 2, "damage": {"unit": 5, "amount": 1}})";
    const auto all_told = [](const std::string& script, const std::string& token) {
        FakeServer server(
            with_roles({{demo_game().rules, std::make_shared<const Scenario>("script", script)}, {}}),
            {.step = true});
        const auto client = server.join(token);
        client->send(R"({"subscribe": {"track_every": 1, "track_goals": true, "status": true}})");
        server.settle();
        server.call(*server.join("admin"), R"({"step": {"ticks": 5}})");
        for (const char* query :
             {R"("inspect": {"unit": 3})", R"("inspect": {"unit": 4})", R"("explain": {"unit": 1})",
              R"("explain": {"unit": 3})", R"("explain": {"unit": 1, "provider": 5})",
              R"("reach": {"unit": 2})", R"("reach": {"unit": 5})", R"("list_units": {"providers": true})",
              R"("observe": {})", R"("observe": {"units": [4, 5]})",
              R"("expect": {"unit": 1, "buffs": ["Boar"]})", R"("expect": {"unit": 5, "life": 1})"})
            client->send(fmt::format(R"({{"query": {{{}}}}})", query));
        for (const char* request : {R"({"control": {}})", R"({"list_matches": {}})",
                                    R"({"command": {"cast": {"unit": 1, "ability": "Ahea", "target": 5}}})",
                                    R"({"command": {"stop": {"unit": 5}}})"})
            client->send(request);
        server.settle();
        std::string text;
        for (pb::Response& response : client->received) {
            if (response.has_snapshot()) response.mutable_snapshot()->clear_epoch();
            text += to_json(response) + '\n';
        }
        return text;
    };
    const std::string told = all_told(seen + unseen, "player");
    CHECK(told == all_told(seen, "player"));
    CHECK_THAT(told, has(R"("unit_state":{"unit":3)") && has(R"("explanation":{"unit":1)") && !has("9000"));
    CHECK_THAT(all_told(seen + unseen, "observer"),
               has("9000") && has("salv") && has(R"("unit_state":{"unit":4)"));
}

}  // namespace aurasim::test

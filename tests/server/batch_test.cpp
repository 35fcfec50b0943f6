#include <fmt/format.h>

#include "server/wire/json/json.hpp"
#include "server/wire/observation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/followers.hpp"
#include "tests/support/server/journaled.hpp"
#include "tests/support/world/random_commands.hpp"

namespace aurasim::test {

TEST_CASE("a batch does what its commands do one by one, and so does its journal") {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Journaled journaled{random_rules(seed)};
        RandomCommands commands(*journaled.rules, seed, 40);
        FakeServer server = journaled.serve();
        const auto client = server.join();
        World plain(journaled.rules);
        for (Tick tick = 0; tick < 40; ++tick) {
            pb::Request request;
            request.mutable_batch()->set_step(1);
            request.mutable_batch()->mutable_observe();
            std::vector<std::uint32_t> rejected;
            std::vector<UnitId> spawned;
            for (const Command& command : commands.next_tick()) {
                pb::Command& message = *request.mutable_batch()->add_commands() = message_of(command);
                const Outcome outcome = apply_line(plain, same_fields<pb::Line>(message));
                if (!outcome.accepted())
                    rejected.push_back(static_cast<std::uint32_t>(request.batch().commands_size() - 1));
                if (outcome.accepted() && message.has_spawn()) spawned.push_back(outcome.unit);
            }
            plain.simulate();
            plain.advance();

            const pb::BatchResult result = server.call(*client, to_json(request)).batch_result();
            std::vector<std::uint32_t> indexes;
            for (const auto& each : result.rejected()) indexes.push_back(each.index());
            REQUIRE(indexes == rejected);
            REQUIRE(std::vector(result.spawned().begin(), result.spawned().end()) == spawned);
            REQUIRE(result.tick() == tick + 1);
            const pb::Observation& seen = result.observation();
            REQUIRE(std::vector(seen.unit().begin(), seen.unit().end()) == observed_units(plain, {}, {}));
            for (int row = 0; row < seen.unit_size(); ++row) {
                const UnitState unit = plain.inspect(seen.unit(row)).value();
                REQUIRE(std::array{seen.life(row), seen.max_mana(row), seen.armor(row), seen.move_speed(row),
                                   seen.attack_speed(row)} ==
                        std::array{unit.life.to_double(), unit.max_mana.to_double(), unit.armor.to_double(),
                                   unit.move_speed.to_double(), unit.attack_speed.to_double()});
                REQUIRE(((seen.flags(row) & unit_flag::dead) != 0) == unit.dead);
            }
        }
        journaled.cut_off(server);
        CHECK(journaled.recovered().world.state_hash() == plain.state_hash());
    }
}

TEST_CASE("a batch's columns follow its commands, and share their indexes") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const pb::BatchResult result =
        server
            .call(*server.join(), R"({"batch": {"commands": [{"spawn": {"type": "hfoo"}}, {}],
        "moves": {"unit": [1, 2], "x": [1000, 0], "y": [50, 0]}, "places": {"unit": [1, 1], "x": [1e9, 0], "y": [0, 50]},
        "step": 10, "observe": {}}})")
            .batch_result();
    REQUIRE(result.rejected_size() == 3);
    CHECK(result.rejected(0).index() == 1);
    CHECK_THAT(result.rejected(1).reason(), has("outside the world"));
    CHECK(result.rejected(2).index() == 5);
    CHECK(result.observation().x(0) == result.observation().move_speed(0));
    CHECK(result.observation().y(0) == 50);
}

TEST_CASE("a batch that is refused as a whole changes nothing") {
    const auto [rest, code] = GENERATE(table<std::string, pb::ErrorCode>({
        {R"("step": 2000000)", pb::ERROR_CODE_LIMIT},
        {R"("places": {"unit": [1, 1, 1], "x": [0, 0, 0], "y": [0, 0, 0]})", pb::ERROR_CODE_LIMIT},
        {R"("moves": {"unit": [1], "x": [0]})", pb::ERROR_CODE_INVALID},
        {R"("observe": {"owners": [99]})", pb::ERROR_CODE_REJECTED},
    }));
    FakeServer server({{demo_game().rules}, {.batch_commands = 3}}, {.step = true});
    CHECK(
        server.call(*server.join(), R"({"batch": {"commands": [{"spawn": {"type": "hfoo"}}], )" + rest + "}}")
            .error()
            .code() == code);
    CHECK(server.world().unit_count() == 0);
    CHECK(server.world().tick() == 0);
}

TEST_CASE("a player's batch is held to its role, and orders a whole army in every tick") {
    FakeServer server(with_roles({{demo_game().rules}}), {});
    std::vector<Command> spawns(1000, command::Spawn{.type = "hfoo"_id});
    spawns.emplace_back(command::Spawn{.type = "hfoo"_id, .owner = 1});
    send_commands(server, *server.join("admin"), spawns);
    const auto player = server.join("player");
    CHECK(server.call(*player, R"({"batch": {"step": 1}})").error().code() == pb::ERROR_CODE_FORBIDDEN);
    CHECK(server.call(*server.join("observer"), R"({"batch": {"commands": [{"stop": {"unit": 1}}]}})")
              .error()
              .code() == pb::ERROR_CODE_FORBIDDEN);

    pb::Request orders;
    for (UnitId unit = 1; unit <= 1001; ++unit)
        *orders.mutable_batch()->add_commands() = message_of(command::Move{unit, {900'000'000, 0}});
    *orders.mutable_batch()->add_commands() = message_of(command::Remove{1});
    for (int tick = 0; tick < 50; ++tick) {
        const pb::BatchResult result = server.call(*player, to_json(orders)).batch_result();
        REQUIRE(result.rejected_size() == 2);
        CHECK(result.rejected(0).reason() == "player 0 owns no unit 1001");
        CHECK(result.rejected(1).code() == pb::ERROR_CODE_FORBIDDEN);
        server.machine.run_for(std::chrono::milliseconds(100));
    }
    CHECK(server.lobby.metrics().throttled == 0);
}

}  // namespace aurasim::test

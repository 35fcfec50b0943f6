// What one token or one match may cost the others.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/server/journaled.hpp"
#include "tests/support/server/library.hpp"

namespace aurasim::test {
namespace {

/// Player 0 has a shaman, unit 1, among that many footmen. Its Bloodlust is a Roar, and both its spells are
/// free.
Lobby::Setup shaman_among(std::size_t footmen) {
    std::vector<Command> spawns(footmen + 1, command::Spawn{.type = "hfoo"_id});
    spawns.front() = command::Spawn{.type = "osha"_id};
    auto script = std::make_shared<Scenario>();
    script->prepend(spawns);
    return with_roles(
        {{demo_game({"Ablo.code=Aroa", "Ablo.Area1=500", "Ablo.Cost1=0", "Ablo.Cool1=0", "Ahwd.Cost1=0"})
              .rules,
          script}});
}

std::string casts(std::size_t count, const char* ability) {
    const std::vector commands(count, fmt::format(R"({{"cast": {{"unit": 1, "ability": "{}"}}}})", ability));
    return fmt::format(R"({{"batch": {{"commands": [{}]}}}})", fmt::join(commands, ","));
}

}  // namespace

TEST_CASE("a player's area spells are charged to its token before they run") {
    FakeServer server(shaman_among(2000), {.step = true});
    const std::uint64_t before = server.world().work();
    const pb::BatchResult result = server.call(*server.join("player"), casts(500, "Ablo")).batch_result();
    REQUIRE(result.rejected_size() > 400);
    CHECK(result.rejected_size() < 490);
    CHECK(result.rejected(0).code() == pb::ERROR_CODE_LIMIT);
    CHECK(server.world().work() - before < 20'000'000);

    const auto second_connection = server.join("player");
    CHECK(server.call(*second_connection, casts(1, "Ablo")).batch_result().rejected_size() == 1);
    CHECK(server.call(*second_connection, R"({"command": {"stop": {"unit": 1}}})").has_ok());
    server.machine.run_for(std::chrono::milliseconds(100));
    CHECK(server.call(*second_connection, casts(1, "Ablo")).batch_result().rejected().empty());
}

TEST_CASE("a player's summons are bounded, and the dead ones make room when they are removed") {
    FakeServer server(shaman_among(0), {.step = true});
    const auto player = server.join("player");
    const pb::BatchResult result = server.call(*player, casts(1200, "Ahwd")).batch_result();
    REQUIRE(result.summoned_size() == 1000);
    CHECK_THAT(result.rejected(0).reason(), has("1000 summoned units"));

    // A ward lives through tick 99, and is removed 88 s later.
    const auto admin = server.join("admin");
    server.call(*admin, R"({"step": {"ticks": 979}})");
    CHECK(server.world().unit_count() == 1001);
    CHECK(server.call(*player, casts(1, "Ahwd")).batch_result().summoned().empty());
    server.call(*admin, one_step);
    CHECK(server.world().unit_count() == 1);
    CHECK(server.call(*player, casts(1, "Ahwd")).batch_result().summoned_size() == 1);
}

TEST_CASE("the request rate is the token's, however many connections it has") {
    FakeServer server(shaman_among(0), {.step = true});
    std::vector<std::shared_ptr<FakeClient>> clients(10);
    for (auto& client : clients) client = server.join("player");
    for (const auto& client : clients) {
        for (int count = 0; count < 100; ++count) client->send(R"({"ping": {}})");
    }
    server.machine.run_for(std::chrono::seconds(1));
    std::size_t answered = 0;
    for (const auto& client : clients) answered += client->received.size();
    CHECK((answered > 380 && answered <= 400));
    CHECK(server.call(*server.join("observer"), R"({"ping": {}})").has_ok());
}

TEST_CASE("a client's refused commands are not stored") {
    const Library library;
    Lobby::Setup setup = shaman_among(0);
    const auto journal = std::make_shared<FakeDisk>(1);
    setup.matches.journal = journal;
    setup.matches.library = std::make_shared<ReplayLibrary>(library.disk);
    FakeServer server(std::move(setup), {.step = true});
    const auto admin = server.join("admin");
    const auto player = server.join("player");
    server.call(*admin, R"({"record_match": {"record": "game"}})");
    const std::uint64_t logged = journal->open("default.000001.log")->size();
    CHECK(server.call(*player, casts(50, "Ahea")).batch_result().rejected_size() == 50);
    CHECK(journal->open("default.000001.log")->size() == logged);

    server.call(
        *player,
        R"({"batch": {"commands": [{"stop": {"unit": 1}}, {"cast": {"unit": 1, "ability": "Ahea"}}]}})");
    server.call(*admin, R"({"record_match": {}})");
    const BlockIndex recording(library.disk->open("game.recording"));
    CHECK(PlayReader(recording, 0, 0).next().lines.size() == 1);
}

TEST_CASE("a match whose ticks stay too slow is paused, says why, and can be resumed") {
    FakeServer server(shaman_among(0), {});
    const auto admin = server.join("admin");
    // The fake clock stands still within a tick, unless something that the tick calls moves it.
    struct Burden final : MatchClient {
        explicit Burden(FakeMachine& its_machine) : machine(its_machine) {}
        void on_tick() override { machine.stall(cost); }
        [[nodiscard]] std::uint64_t number() const override { return 99; }
        [[nodiscard]] std::size_t view_work() const override { return 0; }
        [[nodiscard]] std::size_t pinned_bytes() const override { return 0; }
        [[nodiscard]] bool has_frames_to_encode() const override { return false; }
        void on_tick_missed() override {}
        void on_world_replaced() override {}
        void on_status(const pb::MatchStatus& /*status*/) override {}
        void wake() override {}
        void take_turn(Time /*stop*/) override {}
        void check_timeouts(Time /*now*/) override {}
        void drop(const Drop& /*cause*/) override {}
        void say_goodbye(const std::string& /*reason*/) override {}
        FakeMachine& machine;
        Duration cost = std::chrono::seconds(8);
    };
    const auto burden = std::make_shared<Burden>(server.machine);
    const std::shared_ptr<Match> match = server.lobby.find("");
    match->join(burden);
    server.machine.run_for(std::chrono::seconds(60));
    CHECK(match->status().paused());
    CHECK(match->status().tick() == 3);
    CHECK_THAT(match->status().notice(), has("cannot keep up"));

    match->leave(burden->number());
    CHECK_FALSE(server.call(*admin, R"({"control": {"paused": false}})").status().has_notice());
    server.machine.run_for(std::chrono::seconds(1));
    CHECK(match->status().tick() == 13);
}

TEST_CASE("a temporary match is freed as its last client leaves") {
    FakeServer server(shaman_among(0), {.step = true});
    server.call(*server.join("admin"), create("copy", R"("fork": "default", "temporary": true)"));
    const std::weak_ptr<Match> fork = server.lobby.find("copy");
    server.join("admin", "copy")->disconnect();
    server.settle();
    CHECK(fork.expired());
}

}  // namespace aurasim::test

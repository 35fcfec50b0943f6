// What a player or a guest may see and do under the default settings.
#include "tests/support/server/library.hpp"
#include "tests/support/server/sessions.hpp"

namespace aurasim::test {
namespace {

/// A match in which player 0 and player 1 are enemies, and which starts with these lines.
Lobby::Setup duel(const std::string& script, const std::vector<std::string>& overrides = {}) {
    return with_roles({{demo_game(overrides).rules, std::make_shared<const Scenario>("script", script)}});
}

pb::Error refusal_of_hello(FakeServer& server, const std::string& token, const std::string& match) {
    return last_words(server, FakeClient::connect(server.lobby),
                      delimit(request_from(fmt::format(
                          R"({{"hello": {{"protocol": 1, "token": "{}", "match": "{}"}}}})", token, match))));
}

}  // namespace

TEST_CASE("by default a player cannot inspect an invisible enemy") {
    FakeServer server(duel(R"({"spawn": {"unit": 1, "type": "uwra", "owner": 1}})"), {.step = true});
    const char* inspect = R"({"query": {"inspect": {"unit": 1}}})";
    CHECK_THAT(server.call(*server.join("player"), inspect).error().message(), has("there is no unit 1"));
    CHECK(server.call(*server.join("observer"), inspect).has_unit_state());
}

TEST_CASE("a player is not told where an enemy spawned while it was hidden") {
    FakeServer server(duel(R"({"tick": 1, "spawn": {"unit": 1, "type": "hfoo", "owner": 1, "x": 777}}
        {"tick": 1, "set": {"unit": 1, "hidden": true}}
        {"tick": 1, "place": {"unit": 1, "x": 5}}
        {"tick": 1, "set": {"unit": 1, "hidden": false}})"),
                      {.step = true});
    const Follower player(server, R"({"subscribe": {}})", "player");
    server.call(*server.join("admin"), R"({"step": {"ticks": 2}})");
    CHECK(player.client->received.back().frame().events(0).unit_spawn().x() == 5);
}

TEST_CASE("an enemy leaves a player's frames in the tick after which it has melded") {
    FakeServer server(duel(R"({"set_time": {"hour": 22}}
        {"spawn": {"unit": 1, "type": "esco", "owner": 1}})"),
                      {.step = true});
    Follower player(server, R"({"subscribe": {}})", "player");
    const auto admin = server.join("admin");
    for (Tick tick = 1; tick < 25; ++tick) {
        server.call(*admin, one_step);
        INFO("before tick " << tick);
        CHECK(player.facts().empty() == (tick >= 20));
        CHECK(server.world().glance(1)->invisible == (tick >= 20));
    }
}

TEST_CASE("a player's token plays in the default match, unless it names others") {
    Lobby::Setup setup = duel({});
    FakeServer server(setup, {.step = true});
    server.call(*server.join("admin"), R"({"create_match": {"match": "cup"}})");
    const auto player = server.join("player");
    CHECK(server.call(*player, R"({"list_matches": {}})").match_list().matches_size() == 1);
    CHECK(server.call(*player, R"({"control": {"match": "cup"}})").has_error());
    CHECK_THAT(refusal_of_hello(server, "player", "cup").message(), has("player:0@*"));

    setup.tokens.add("more", "player:0@* anywhere", 1);
    server.lobby.set_tokens(setup.tokens);
    CHECK(server.call(*server.join("anywhere", "cup"), ping).has_ok());
}

TEST_CASE("a player opens no recording of a match in play, or of one whose fork is") {
    const Library library;
    FakeServer server(library.setup(), {.step = true});
    const auto admin = server.join("admin");
    server.call(*admin, create("cup", R"("record": "first-half")"));
    server.call(*admin, R"({"record_match": {"match": "cup"}})");
    server.call(*admin, create("rematch", R"("fork": "cup")"));
    const auto player = server.join("player");
    const std::string open = create("peek", R"("replay": "first-half")");
    for (const char* match : {"cup", "rematch"}) {
        CHECK_THAT(server.call(*player, open).error().message(), has("in play"));
        server.call(*admin, fmt::format(R"({{"close_match": {{"match": "{}"}}}})", match));
    }
    CHECK(server.call(*player, open).has_status());
    CHECK(server.call(*server.join("player", "peek"), ping).has_ok());
}

TEST_CASE("a guest's replays take no name from others, and no more than the token's share") {
    const Library library;
    FakeServer server(library.setup(), {.step = true});
    const auto observer = server.join("observer");
    REQUIRE(server.call(*observer, create("final", R"("replay": "demo")")).has_status());
    int opened = 1;
    while (server.call(*observer, create(fmt::format("r{}", opened), R"("replay": "demo")")).has_status())
        ++opened;
    CHECK(opened == 16 / 3);
    CHECK(server.call(*server.join("other"), create("final", R"("replay": "demo")")).has_status());
    CHECK(server.call(*server.join("admin"), create("final", R"("empty": true)")).has_status());
    const char* status = R"({"control": {}})";
    CHECK_FALSE(server.call(*server.join("admin", "final"), status).status().replay());
    CHECK(server.call(*server.join("observer", "final"), status).status().replay());
    CHECK(refusal_of_hello(server, "other", "r1").code() == pb::ERROR_CODE_NOT_FOUND);
}

TEST_CASE("a player's hero learns only with a skill point and the rank's level") {
    FakeServer server(duel(R"({"spawn": {"unit": 1, "type": "Ubar"}}
        {"spawn": {"unit": 2, "type": "Ubar", "level": 4}})"),
                      {.step = true});
    const auto player = server.join("player");
    const auto refusals = [&](UnitId unit, const std::vector<std::string>& skills) {
        std::vector<std::string> commands;
        commands.reserve(skills.size());
        for (const std::string& skill : skills)
            commands.push_back(fmt::format(R"({{"learn": {{"unit": {}, "ability": "{}"}}}})", unit, skill));
        return server
            .call(*player, fmt::format(R"({{"batch": {{"commands": [{}]}}}})", fmt::join(commands, ",")))
            .batch_result()
            .rejected();
    };
    const auto of_novice = refusals(1, {"AUau", "AUav"});
    REQUIRE(of_novice.size() == 1);
    CHECK_THAT(of_novice[0].reason(), has("no skill point"));
    const auto of_veteran = refusals(2, {"AUau", "AUau", "AUau", "AUav"});
    REQUIRE(of_veteran.size() == 1);
    CHECK(of_veteran[0].index() == 2);
    CHECK_THAT(of_veteran[0].reason(), has("needs level 5"));
    CHECK(server.call(*server.join("admin"), R"({"command": {"learn": {"unit": 1, "ability": "AUav"}}})")
              .has_ok());
}

TEST_CASE("a player's hero needs the level that the ability itself names") {
    FakeServer server(duel(R"({"spawn": {"unit": 1, "type": "Ubar", "level": 5}})", {"AUav.reqLevel=6"}),
                      {.step = true});
    CHECK_THAT(
        server.call(*server.join("player"), R"({"command": {"learn": {"unit": 1, "ability": "AUav"}}})")
            .error()
            .message(),
        has("needs level 6"));
}

}  // namespace aurasim::test

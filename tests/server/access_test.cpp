// Who may do what: roles, tokens, hosts and origins.
#include <fmt/format.h>

#include "server/net/http/site.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/sessions.hpp"

namespace aurasim::test {

TEST_CASE("each role may do its part and no more") {
    FakeServer server(with_tokens(), {.step = true});
    const auto hello = [](const char* token) {
        return delimit(request_from(fmt::format(R"({{"hello": {{"protocol": 1, "token": "{}"}}}})", token)));
    };
    for (const char* token : {"", "a-secre"}) {
        CHECK(last_words(server, FakeClient::connect(server.lobby), hello(token)).code() ==
              pb::ERROR_CODE_UNAUTHENTICATED);
    }

    const std::array clients{server.join("o-secret"), server.join("p-secret"), server.join("a-secret")};
    server.call(*clients.back(), R"({"command": {"set": {"unit": 9, "level": 10}}})");
    const std::vector<std::pair<std::string, std::size_t>> least_role{
        {R"({"query": {"inspect": {"unit": 15}}})", 0},
        {R"({"subscribe": {}})", 0},
        {R"({"control": {}})", 0},
        {R"({"list_matches": {}})", 0},
        {R"({"command": {"move": {"unit": 3}}})", 1},
        {R"({"command": {"stop": {"unit": 3}}})", 1},
        {R"({"command": {"learn": {"unit": 9, "ability": "AHab"}}})", 1},
        {R"({"command": {"toggle": {"unit": 34, "ability": "Ahea"}}})", 1},
        {R"({"command": {"cast": {"unit": 35, "ability": "Ahwd", "x": -300, "y": -700}}})", 2},
        {R"({"command": {"research": {"player": 1, "upgrade": "Rlit"}}})", 2},
        {R"({"command": {"move": {"unit": 15}}})", 2},
        {R"({"command": {"place": {"unit": 3}}})", 2},
        {R"({"step": {}})", 2},
        {R"({"transcript": {}})", 2},
        {R"({"control": {"paused": false}})", 2},
        {R"({"create_match": {"match": "m"}})", 2},
        {R"({"save_match": {"save": "s"}})", 2},
        {R"({"restore_match": {"save": "s"}})", 2},
        {R"({"close_match": {"match": "m"}})", 2},
    };
    for (const auto& [json, least] : least_role) {
        for (std::size_t role = 0; role < clients.size(); ++role) {
            INFO(json << " as role " << role);
            CHECK(server.call(*clients.at(role), json).error().code() ==
                  (role < least ? pb::ERROR_CODE_FORBIDDEN : pb::ERROR_CODE_UNSPECIFIED));
        }
    }
}

TEST_CASE("a player casts and uses items with its own units") {
    FakeServer server(with_tokens(), {.step = true});
    const auto admin = server.join("a-secret");
    const auto player = server.join("p-secret");
    CHECK(server.call(*admin, R"({"command": {"add_item": {"unit": 34, "item": "salv"}}})").has_ok());
    // A spell that has no use for a point ignores a bad one.
    CHECK(server
              .call(*player,
                    R"({"command": {"cast": {"unit": 34, "ability": "Ahea", "target": 4, "x": "NaN"}}})")
              .has_ok());
    CHECK(server.call(*player, R"({"command": {"use_item": {"unit": 34, "item": "salv"}}})").has_ok());
    CHECK(server.call(*player, R"({"command": {"use_item": {"unit": 35, "item": "salv"}}})").error().code() ==
          pb::ERROR_CODE_FORBIDDEN);

    const pb::UnitState state = server.call(*player, R"({"query": {"inspect": {"unit": 34}}})").unit_state();
    CHECK(state.timed(0).life_regen() == 15);
    CHECK(state.timed(0).seconds_left() == 10);
    CHECK(state.cooldowns(0).ability() == "Ahea");
    CHECK(state.charges(0).left() == 1);
    CHECK(server.call(*admin, R"({"command": {"strike": {"unit": 16, "target": 4, "damage": 118}}})")
              .ok()
              .dealt() == 100);
}

TEST_CASE("a player cannot order a unit that a command just before it gave away") {
    Lobby::Setup setup = with_tokens();
    setup.matches.journal = std::make_shared<FakeDisk>(1);
    FakeServer server(std::move(setup), {.step = true});
    const auto admin = server.join("a-secret");
    const auto player = server.join("p-secret");
    server.machine.disk_is_stalled = true;
    for (const char* json :
         {R"({"command": {"stop": {"unit": 3}}})", R"({"command": {"set": {"unit": 3, "owner": 5}}})"}) {
        admin->send(json);
        server.settle();
    }
    player->send(R"({"command": {"move": {"unit": 3}}})");
    server.settle();
    server.machine.disk_is_stalled = false;
    server.settle();
    CHECK(player->received.at(0).error().code() == pb::ERROR_CODE_FORBIDDEN);
}

TEST_CASE("a token that is tied to a match reaches no other") {
    Lobby::Setup setup = with_tokens();
    setup.tokens.add("more", "Admin@Cup tied", 1);
    FakeServer server(std::move(setup), {.step = true});
    server.call(*server.join("a-secret"), R"({"create_match": {"match": "Cup"}})");
    const auto tied = server.join("tied");
    CHECK(server.call(*tied, R"({"control": {"paused": true}})").status().match() == "Cup");
    CHECK(server.call(*tied, R"({"list_matches": {}})").match_list().matches_size() == 1);
    for (const char* json : {R"({"control": {"match": "default"}})", R"({"create_match": {"match": "m"}})",
                             R"({"save_match": {"save": "s"}})", R"({"restore_match": {"save": "s"}})",
                             R"({"close_match": {"match": "m"}})"}) {
        CHECK(server.call(*tied, json).error().code() == pb::ERROR_CODE_FORBIDDEN);
    }
    CHECK_THAT(
        last_words(
            server, FakeClient::connect(server.lobby),
            delimit(request_from(R"({"hello": {"protocol": 1, "token": "tied", "match": "default"}})")))
            .message(),
        has("only for the match Cup"));
    CHECK_THAT(error_of([] { Tokens().add("t", "admin@ x", 1); }), has("t:1") && has("name of a match"));
}

TEST_CASE("new tokens drop the clients whose token went or changed its role") {
    FakeServer server(with_tokens(), {.step = true});
    const std::array clients{server.join("a-secret"), server.join("p-secret"), server.join("o-secret")};
    Tokens tokens;
    tokens.add("new", "player:2 p-secret, observer o-secret", 1);
    server.lobby.set_tokens(tokens);
    clients[0]->send(R"({"step": {"ticks": 1}})");
    server.machine.run_for(std::chrono::milliseconds(600));
    CHECK(server.world().tick() == 0);
    CHECK(last_words(server, clients[0], "").code() == pb::ERROR_CODE_UNAUTHENTICATED);
    CHECK(clients[1]->is_closed());
    CHECK(server.call(*clients[2], ping).has_ok());
}

TEST_CASE("a bad token file names its line and never a token") {
    CHECK_THAT(error_of([] { Tokens().add("t", "admin one\nhunter2\n", 1); }), has("t:2") && !has("hunter2"));
    CHECK_THAT(error_of([] { Tokens().add("t", "admin x\nobserver x\n", 1); }), has("already given"));
    CHECK_THAT(error_of([] { Tokens().add("t", "admin fifteen-letters"); }),
               has("t:1") && has("16 characters"));
}

TEST_CASE("allowed hosts and origins match however they are typed") {
    const Site site{
        {}, {"a.example:8443", "https://B.example/"}, {"https://x.example/", "HTTP://Y.example:80/app"}};
    for (const char* host : {"a.example:8443", "a.example", "b.example.:1"})
        CHECK(site.check_host_and_origin(host, std::nullopt).empty());
    for (const char* origin : {"https://x.example", "http://y.example"})
        CHECK(site.check_host_and_origin("localhost", origin).empty());
    for (const char* origin : {"http://x.example", "https://x.example:8443", ""})
        CHECK_FALSE(site.check_host_and_origin("localhost", origin).empty());
}

TEST_CASE("a foreign page cannot reach the server by its Origin or its Host") {
    const Site site{{}, {"game.example"}, {"https://tools.example"}};
    CHECK(site.check_host_and_origin("127.0.0.1:7451", std::nullopt).empty());
    CHECK(site.check_host_and_origin("[::1]:7451", "http://[::1]:7451").empty());
    CHECK(site.check_host_and_origin("Game.example", "https://game.example").empty());
    CHECK(site.check_host_and_origin("localhost:7451", "https://tools.example").empty());
    CHECK_THAT(site.check_host_and_origin("localhost:7451", "http://localhost:8000"), has("--allow-origin"));
    CHECK_THAT(site.check_host_and_origin("localhost:7451", "null"), has("--allow-origin"));
    CHECK_THAT(site.check_host_and_origin("other.example:7451", "http://other.example:7451"),
               has("--allow-host"));
}

}  // namespace aurasim::test

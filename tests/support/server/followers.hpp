#pragma once

#include "server/wire/commands.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/recordings.hpp"

/// What the tests of subscriptions and batches share.
namespace aurasim::test {

inline constexpr std::string_view one_step = R"({"step": {"ticks": 1}})";

inline Lobby::Setup demo_match(ServerLimits limit = {}) {
    return {{demo_game().rules, std::make_shared<const Scenario>("demo", demo_scenario())}, limit};
}

/// A server whose tokens are `admin`, `observer`, `other` (an observer too) and `player` (for player 0).
inline Lobby::Setup with_roles(Lobby::Setup setup) {
    setup.tokens.add("tokens", "admin admin\nobserver observer\nobserver other\nplayer:0 player", 1);
    return setup;
}

struct Follower {
    Follower(FakeServer& server, std::string_view subscribe, const std::string& token = {})
        : client(server.join(token)) {
        client->send(subscribe);
        server.settle();
    }

    /// Takes in all that has arrived.
    std::set<std::string> facts() {
        for (const pb::Response& response : std::exchange(client->received, {})) mirror.take(response);
        return mirror.facts();
    }

    std::shared_ptr<FakeClient> client;
    Mirror mirror;
    UnitFilter filter;
};

inline pb::Command message_of(const Command& command) {
    pb::Line line;
    to_line(command, line);
    return same_fields<pb::Command>(line);
}

inline void send_commands(FakeServer& server, FakeClient& admin, const std::vector<Command>& commands) {
    for (const Command& command : commands) {
        pb::Request request;
        *request.mutable_command() = message_of(command);
        admin.send(request);
    }
    server.settle();
}

}  // namespace aurasim::test

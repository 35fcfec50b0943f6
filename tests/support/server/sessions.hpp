#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/recordings.hpp"

namespace aurasim::test {

inline constexpr std::string_view ping = R"({"ping": {}})";

inline Lobby::Setup with_tokens(ServerLimits limit = {}) {
    Lobby::Setup setup{{demo_game().rules, std::make_shared<const Scenario>("demo", demo_scenario())}, limit};
    setup.tokens.add("tokens", "# who\nadmin a-secret  # does all\nplayer:1 p-secret, observer o-secret\n",
                     1);
    return setup;
}

/// What a client that sends these bytes is told before it is closed.
inline pb::Error last_words(FakeServer& server, const std::shared_ptr<FakeClient>& client,
                            std::string_view bytes) {
    client->send_bytes(bytes);
    server.settle();
    REQUIRE(client->is_closed());
    return client->received.back().error();
}

}  // namespace aurasim::test

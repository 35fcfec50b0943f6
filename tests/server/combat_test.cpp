#include "server/wire/packed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/server/followers.hpp"

namespace aurasim::test {
namespace {

/// The hits that a client has been sent.
std::vector<pb::LifeEvent> hits_of(FakeClient& client) {
    std::vector<pb::LifeEvent> hits;
    for (pb::Response& response : std::exchange(client.received, {})) {
        if (response.frame().has_packed()) unpack_events(*response.mutable_frame());
        for (const pb::Event& event : response.frame().events()) {
            if (event.has_hit()) hits.push_back(event.hit());
        }
    }
    return hits;
}

}  // namespace

TEST_CASE("hits go to those who ask, within their filter, and name no source that they cannot see") {
    FakeServer server(with_roles({{demo_game({"hfoo.def=0"}).rules}}), {.step = true});
    const auto admin = server.join("admin");
    send_commands(server, *admin,
                  {command::Spawn{1, "hfoo"_id}, command::Spawn{2, "obru"_id, 1},
                   command::Set{.unit = 2, .invisible = true}});
    server.call(*admin, one_step);
    const Follower plain(server, R"({"subscribe": {}})", "observer");
    const Follower tracking(server, R"({"subscribe": {"track_every": 1}})", "observer");
    const Follower all(server, R"({"subscribe": {"combat": true, "packed": true}})", "observer");
    const Follower others(server, R"({"subscribe": {"combat": true, "units": [2]}})", "observer");
    const Follower player(server, R"({"subscribe": {"combat": true}})", "player");
    const pb::Response answer = server.call(
        *admin,
        R"({"batch": {"commands": [{"strike": {"unit": 2, "target": 1, "damage": 30}}, {"strike": {"unit": 2, "target": 1, "damage": 12.5}}], "step": 1}})");
    const auto& dealt = answer.batch_result().dealt();
    CHECK(std::vector(dealt.begin(), dealt.end()) == std::vector{30.0, 12.5});

    CHECK(hits_of(*plain.client).empty());
    CHECK(hits_of(*tracking.client).empty());
    CHECK(hits_of(*others.client).empty());
    const pb::LifeEvent told = hits_of(*all.client).at(1);
    CHECK(std::tuple(told.source(), told.unit(), told.amount(), told.kind()) ==
          std::tuple(2U, 1U, 12.5, std::string("strike")));
    const pb::LifeEvent felt = hits_of(*player.client).at(0);
    CHECK(std::tuple(felt.source(), felt.amount()) == std::tuple(0U, 30.0));

    CHECK(server.call(*player.client, R"({"command": {"attack": {"unit": 1, "x": 50}}})").has_ok());
    CHECK(server.call(*player.client, R"({"command": {"attack": {"unit": 1, "target": 2}}})")
              .error()
              .message() == "there is no unit 2");
    CHECK(server.call(*player.client, R"({"command": {"seed": {"value": 2}}})").error().code() ==
          pb::ERROR_CODE_FORBIDDEN);
}

}  // namespace aurasim::test

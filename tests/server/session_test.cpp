#include <fmt/format.h>

#include "server/wire/json/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/server/fakes.hpp"
#include "tests/support/server/recordings.hpp"
#include "tests/support/server/sessions.hpp"

namespace aurasim::test {

using std::chrono::milliseconds;

TEST_CASE("real time does not drift, and an overrun is caught up, never skipped") {
    FakeServer server({{demo_game().rules}}, {.speed = 3});
    server.machine.run_for(std::chrono::minutes(10));
    CHECK(server.world().tick() == 18'000);
    CHECK(server.lobby.metrics().overruns == 0);

    const auto client = server.join();
    server.call(*client, R"({"subscribe": {}})");
    server.machine.stall(milliseconds(6000));
    CHECK_FALSE(server.lobby.is_healthy());
    server.settle();
    CHECK(client->received.size() == 180);
    CHECK(server.lobby.metrics().overruns > 0);
    CHECK(server.lobby.is_healthy());
}

TEST_CASE("in step mode nothing waits for a step, and its answer follows its frames") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto client = server.join();
    for (const char* json : {R"({"command": {"spawn": {"type": "nwar"}}})", R"({"subscribe": {}})",
                             R"({"query": {"inspect": {"unit": 1}}})", R"({"step": {"ticks": 2}})",
                             R"({"query": {"inspect": {"unit": 2}}})"}) {
        client->send(json);
    }
    server.machine.run_for(std::chrono::minutes(1));
    const auto& got = client->received;
    REQUIRE(got.size() == 7);
    CHECK(got[0].ok().unit() == 1);
    CHECK(got[1].snapshot().units().empty());
    CHECK(got[2].unit_state().life() == 800);
    CHECK(got[3].frame().events(0).has_unit_spawn());
    CHECK(got[4].frame().tick() == 1);
    CHECK(got[5].ok().tick() == 2);
    CHECK(got[6].error().code() == pb::ERROR_CODE_REJECTED);
    CHECK(server.lobby.is_healthy());
}

TEST_CASE("a bad message closes that one connection, with a reason, after the answers before it") {
    FakeServer server({{demo_game().rules}}, {.step = true});
    const auto bystander = server.join();
    const auto garbler = server.join();
    garbler->send(ping);
    CHECK(last_words(server, garbler, "\x02\xFF\xFF").code() == pb::ERROR_CODE_MALFORMED);
    CHECK(garbler->received.front().has_ok());
    CHECK_THAT(last_words(server, server.join(), "\xFF\xFF\xFF\x7F").message(), has("too large"));
    CHECK_THAT(last_words(server, FakeClient::connect(server.lobby), delimit(request_from(ping))).message(),
               has("must be hello"));
    CHECK_THAT(last_words(server, FakeClient::connect(server.lobby),
                          delimit(request_from(R"({"hello": {"protocol": 2}})")))
                   .message(),
               has("protocol 1"));
    CHECK(server.call(*bystander, ping).has_ok());
}

TEST_CASE("a ward counts against the limit on units") {
    FakeServer server({{demo_game().rules}, {.units = 2}}, {.step = true});
    const auto admin = server.join();
    CHECK(server.call(*admin, R"({"command": {"spawn": {"type": "osha"}}})").has_ok());
    const char* summon = R"({"command": {"cast": {"unit": 1, "ability": "Ahwd"}}})";
    CHECK(server.call(*admin, summon).ok().summoned() == 2);
    CHECK(server.call(*admin, summon).error().code() == pb::ERROR_CODE_LIMIT);
}

TEST_CASE("a step ends when its match is no longer paused") {
    FakeServer server({{demo_game().rules}, {.queued_bytes = 1024}}, {});
    const auto stepper = server.join();
    server.call(*stepper, R"({"control": {"paused": true}})");
    server.call(*stepper, R"({"subscribe": {}})");
    stepper->set_stalled(true);
    stepper->send(R"({"step": {"ticks": 5000}})");
    server.settle();
    server.call(*server.join(), R"({"control": {"paused": false}})");
    stepper->set_stalled(false);
    server.settle();
    CHECK(stepper->received.back().ok().tick() == server.world().tick());
    CHECK(server.world().tick() < 100);
}

TEST_CASE("a view that outgrows the match's budget is dropped") {
    FakeServer server({{demo_game().rules}, {.view_work = 100}}, {});
    const auto client = server.join();
    CHECK(server.call(*client, R"({"subscribe": {"track_every": 1}})").has_snapshot());
    for (int count = 0; count < 10; ++count) client->send(R"({"command": {"spawn": {"type": "hfoo"}}})");
    server.machine.run_for(milliseconds(1000));
    CHECK_THAT(last_words(server, client, "").message(), has("has grown"));
}

TEST_CASE("silent, idle and surplus clients are dropped, each with its reason") {
    FakeServer server({{demo_game().rules}, {.connections = 3, .hello_seconds = 1, .idle_seconds = 5}},
                      {.step = true});
    const auto silent = FakeClient::connect(server.lobby);
    const auto idle = server.join();
    const auto watching = server.join();
    server.call(*watching, R"({"subscribe": {}})");
    CHECK(last_words(server, FakeClient::connect(server.lobby), "").code() == pb::ERROR_CODE_LIMIT);
    server.machine.run_for(milliseconds(6000));
    CHECK_THAT(last_words(server, silent, "").message(), has("no hello"));
    CHECK_THAT(last_words(server, idle, "").message(), has("idle"));
    CHECK_FALSE(watching->is_closed());
    CHECK_THAT(server.lobby.metrics().text(), has("\"idle\"} 1") && has("\"hello_timeout\"} 1") &&
                                                  has("\"too_many_connections\"} 1") &&
                                                  has("aurasim_clients 1"));
}

TEST_CASE("the request rate slows a client down and loses nothing") {
    FakeServer server(with_tokens({.request_rate = 10}), {.step = true});
    const auto observer = server.join("o-secret");
    for (int count = 0; count < 40; ++count) observer->send(ping);
    server.machine.run_for(milliseconds(1050));
    CHECK(observer->received.size() == 20);
    server.machine.run_for(milliseconds(2100));
    CHECK(observer->received.size() == 40);
}

TEST_CASE("one request cannot ask for more than the limits") {
    FakeServer server(
        {{demo_game().rules}, {.units = 1, .matches = 1, .saves = 0, .step_ticks = 5, .view_work = 10}},
        {.step = true});
    const auto admin = server.join();
    CHECK(server.call(*admin, R"({"command": {"spawn": {"type": "hfoo"}}})").has_ok());
    for (const char* json : {R"({"command": {"spawn": {"type": "hfoo"}}})", R"({"step": {"ticks": 6}})",
                             R"({"create_match": {"match": "m"}})", R"({"save_match": {"save": "s"}})",
                             R"({"subscribe": {"track_every": 1}})"}) {
        CHECK(server.call(*admin, json).error().code() == pb::ERROR_CODE_LIMIT);
    }
    for (const char* json : {R"({"save_match": {"save": "../x"}})", R"({"create_match": {"match": "a/b"}})",
                             R"({"control": {"speed": "NaN"}})", R"({"close_match": {}})"}) {
        CHECK(server.call(*admin, json).error().code() == pb::ERROR_CODE_INVALID);
    }
}

TEST_CASE("matches are created, listed, paused, saved, restored and closed apart from one another") {
    FakeServer server(with_tokens(), {});
    const auto admin = server.join("a-secret");
    server.call(*admin, R"({"create_match": {"match": "fast", "speed": 2}})");
    server.call(*admin, R"({"create_match": {"match": "bare", "empty": true}})");
    server.call(*admin, R"({"control": {"match": "bare", "paused": true}})");
    server.machine.run_for(milliseconds(1000));
    CHECK(server.call(*admin, R"({"save_match": {"match": "fast", "save": "s"}})").ok().tick() == 20);

    const pb::MatchList list = server.call(*admin, R"({"list_matches": {}})").match_list();
    std::string summary;
    for (const pb::MatchStatus& each : list.matches()) {
        summary += fmt::format("{} {} {};", each.match(), each.tick(), each.units());
    }
    CHECK(summary == "bare 0 0;default 10 36;fast 20 36;");
    CHECK(list.saves(0) == "s");
    CHECK(server.lobby.find("fast")->world().rules() == server.world().rules());

    const auto guest = server.join("o-secret", "bare");
    server.call(*guest, R"({"subscribe": {}})");
    server.call(*admin, R"({"restore_match": {"match": "bare", "save": "s"}})");
    CHECK(guest->received.back().snapshot().units_size() == 36);
    CHECK(server.lobby.find("bare")->world().state_hash() == server.lobby.find("fast")->world().state_hash());
    CHECK(server.call(*admin, R"({"close_match": {"match": "bare"}})").has_ok());
    CHECK(guest->received.back().has_goodbye());
    CHECK(server.lobby.metrics().units == 72);
}

TEST_CASE("a live recording holds every command, the last tick's too, and the transcript replays") {
    auto file = std::make_shared<MemoryFile>("live");
    const auto open = [&](const RecordingPlan::WriteStart& write_start) {
        write_start(*file);
        return file;
    };
    FakeServer server(with_tokens(), {}, 1, nullptr, {open, never});
    const auto admin = server.join("a-secret");
    server.machine.run_for(milliseconds(2500));
    server.call(*admin, R"({"command": {"spawn": {"unit": 77, "type": "hfoo"}}})");
    const pb::Transcript transcript = server.call(*admin, R"({"transcript": {}})").transcript();
    CHECK(server.shut_down() == Ending::clean);
    CHECK(admin->received.back().has_goodbye());

    Playback playback(index_of(file->bytes()));
    const World played = playback.seek(playback.end_tick());
    playback.check_end(played);
    CHECK(playback.mismatch().empty());
    CHECK(played.glance(77).has_value());
    std::string lines;
    for (const pb::Line& line : transcript.lines()) lines += to_json(line) + "\n";
    CHECK(Playback(index_of(record(lines, 26))).seek(26).state_hash() == played.state_hash());
}

TEST_CASE("a client that reads a large answer slowly is kept, and is dropped once it stops") {
    FakeServer server({{demo_game().rules}, {.stall_seconds = 10}}, {.step = true});
    const auto client = server.join({}, {}, Encoding::json);
    client->set_stalled(true);
    client->send(R"({"query": {"catalog": {}}})");
    for (int piece = 0; piece < 5; ++piece) {
        server.machine.run_for(std::chrono::seconds(8));
        client->read_a_little();
    }
    CHECK_FALSE(client->is_closed());
    server.machine.run_for(std::chrono::seconds(15));
    CHECK(client->is_closed());
}

}  // namespace aurasim::test

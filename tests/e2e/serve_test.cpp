#include <fmt/format.h>

#include <csignal>
#include <list>

#include "server/wire/framing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/process/raw_socket.hpp"

namespace aurasim::test {

TEST_CASE("serve --replay streams a fountain's effects to watch over a real socket") {
    const TempFolder folder;
    const std::string scenario = R"({"spawn": {"unit": 1, "type": "nfoh", "owner": 15}}
{"tick": 3, "spawn": {"unit": 2, "type": "hfoo", "life": 100}}
{"tick": 6, "remove": {"unit": 2}})";
    REQUIRE(run_aurasim({"run", "-", "--record", folder / "r"}, scenario).status == 0);
    RealServer server({"--replay", folder / "r"});
    Client admin = server.join();
    admin.call(request_from(R"({"control": {"paused": true, "seek": 1}})"));
    Process watch(aurasim_with({"watch", "--connect", server.address.text()}));
    watch.await_output("Fountain of Health (nfoh) #1 is at");
    admin.call(request_from(R"({"control": {"paused": false}})"));
    watch.await_output("is removed");
    CHECK(server.end(SIGINT) == 0);
    CHECK(watch.wait() == 0);
    CHECK_THAT(watch.out(), has("0.3 s  Footman (hfoo) #2 shows effect 1 as recipient of Life Regeneration "
                                "(Aoar): Demo\\HealingGlow.mdl") &&
                                has("0.6 s  Footman (hfoo) #2 loses effect 1"));
}

TEST_CASE("send drives a stepped match, and SIGTERM leaves a whole recording") {
    const TempFolder folder;
    const std::string config =
        folder.write("server.toml", as_utf16("[match]\nstep = true # bots\nempty = true\nrecord = \"live "
                                             "#1\"\nset = [\n  \"hfoo.HP=77\",\n]\nlog-json = true\n"));
    RealServer server({"--config", config});
    const Finished sent =
        run_aurasim({"send", "--connect", server.address.text()}, R"({"spawn": {"type": "hfoo"}}
{"step": {"ticks": 5}}
{"inspect": {"unit": 1}}
{"stop": {"unit": 9}})");
    CHECK(sent.status == 1);
    CHECK_THAT(sent.out, has("ok, in tick 0, unit #1\nok, before tick 5\n") && has("life 77 of 77") &&
                             has("refused: there is no unit 9"));
    CHECK_THAT(run_aurasim({"send", "--json", "--connect", server.address.text(), R"({"clock": {}})"}).out,
               has(R"("clock":{"tick":5,"hour":8.1)"));
    CHECK(server.end(SIGTERM) == 0);
    CHECK_THAT(server.err(), has(R"(Z","level":"info","message":"shutting down"})"));
    CHECK_THAT(run_aurasim({"replay", folder / "live #1"}).out,
               has("Footman (hfoo) #1 spawns") && has("end, hash"));
}

TEST_CASE("the shipped settings are accepted") {
    RealServer server({"--config", source_path("configs/server.toml"), "--http", "127.0.0.1:0"});
    CHECK(server.join().call(request_from(R"({"ping": {}})")).has_ok());
}

TEST_CASE("a malformed message gets its reason before the socket closes") {
    const RealServer server({"--step"});
    Client garbler = server.join();
    garbler.send_bytes("\xFF\xFF\xFF\x7F" + std::string(100'000, 'x'));
    CHECK_THAT(garbler.receive().value().error().message(), has("too large"));
    CHECK_FALSE(garbler.receive());
    CHECK(server.metric("aurasim_drops_total{reason=\"oversized\"}") == 1);
}

TEST_CASE("without tokens only loopback is served, and tokens are never logged") {
    // Refused before anything is bound.
    const Finished open = run_aurasim({"serve", "--listen", "0.0.0.0:0"});
    CHECK(open.status == 2);
    CHECK_THAT(open.err, has("only loopback"));

    RealServer server(
        {"--log-level", "debug"},
        {"AURASIM_TOKENS=admin first-secret-of-some-length,observer second-secret-of-some-length"});
    const auto send_as = [&](const std::string& token) {
        return run_aurasim({"send", "--connect", server.address.text(), R"({"stop": {"unit": 3}})"}, {},
                           {"AURASIM_TOKEN=" + token})
            .status;
    };
    CHECK(send_as("first-secret-of-some-length") == 0);
    CHECK(send_as("second-secret-of-some-length") == 1);
    CHECK(send_as("wrong-secret-of-some-length") == 2);
    server.end(SIGTERM);
    CHECK_THAT(server.err(), has("unauthenticated") && !has("secret"));
}

TEST_CASE("running out of file descriptors does not stop the server") {
    RealServer server({"--step"}, {}, {"sh", "-c", R"(ulimit -n 40 && exec "$0" "$@")"});
    Client early = server.join();
    std::list<RawSocket> crowd(60);
    for (const RawSocket& socket : crowd) socket.connect(server.address.port);
    CHECK(eventually([&] { return server.err().find("cannot accept") != std::string::npos; }));
    CHECK(early.call(request_from(R"({"step": {"ticks": 3}})")).ok().tick() == 3);
    crowd.clear();
    CHECK(server.join().call(request_from(R"({"ping": {}})")).has_ok());
}

TEST_CASE("SIGHUP reads the tokens again, and the recording goes on") {
    const TempFolder folder;
    RealServer server({"--tokens",
                       folder.write("tokens", "admin old-0123456789abcdef\nobserver kept-0123456789abcdef"),
                       "--record", folder / "r"});
    Client old = server.join("old-0123456789abcdef");
    Client kept = server.join("kept-0123456789abcdef");
    folder.write("tokens", "admin");
    server.signal(SIGHUP);
    REQUIRE(eventually([&] { return server.err().find("keeps the tokens") != std::string::npos; }));
    CHECK(old.call(request_from(R"({"ping": {}})")).has_ok());

    folder.write("tokens", "admin new-0123456789abcdef\nobserver kept-0123456789abcdef");
    server.signal(SIGHUP);
    CHECK(old.receive().value().error().code() == pb::ERROR_CODE_UNAUTHENTICATED);
    CHECK(kept.call(request_from(R"({"ping": {}})")).has_ok());
    CHECK(server.join("new-0123456789abcdef").call(request_from(R"({"transcript": {}})")).has_transcript());
    CHECK(server.end(SIGTERM) == 0);
    CHECK(run_aurasim({"replay", "--quiet", folder / "r"}).status == 0);
}

TEST_CASE("a step stops when its client has gone, and not when it has only ended its output") {
    const RealServer server({"--step", "--max-step-ticks", "4000000000"});
    const auto ask = [&](const RawSocket& socket, const char* step) {
        socket.connect(server.address.port);
        socket.send(delimit(request_from(R"({"hello": {"protocol": 1}})")) + delimit(request_from(step)) +
                    delimit(request_from(R"({"ping": {}})")));
    };
    const RawSocket patient;
    ask(patient, R"({"step": {"ticks": 200000}})");
    patient.end_output();
    CHECK_FALSE(patient.read(limits::mebibyte).empty());
    CHECK(server.metric("aurasim_tick_seconds_count") == 200'000);
    {
        const RawSocket hasty;
        ask(hasty, R"({"step": {"ticks": 3000000000}})");
        // With nothing left unread, its close is a plain end of input.
        CHECK(hasty.read(static_cast<std::uint8_t>(hasty.read(1).at(0))).size() > 4);
    }
    CHECK(eventually([&] { return server.metric("aurasim_clients") == 0; }));
}

}  // namespace aurasim::test

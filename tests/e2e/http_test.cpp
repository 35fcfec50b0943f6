#include <fmt/format.h>

#include <csignal>

#include "server/net/http/site.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process/bare_websocket.hpp"

namespace aurasim::test {
namespace {

/// Sends a request line and headers, and gives the head of the answer.
std::string head_of_answer(const RealServer& server, const std::string& head) {
    const RawSocket socket;
    socket.connect(server.http.port);
    socket.send(head + "\r\n\r\n");
    return socket.read_through("\r\n\r\n");
}

}  // namespace

TEST_CASE("a WebSocket speaks JSON and binary, and is told goodbye") {
    RealServer server({"--step", "--empty"});
    const BareWebSocket socket(server,
                               fmt::format("Host: {0}\r\nOrigin: http://{0}\r\n", server.http.text()));
    REQUIRE_THAT(socket.answer, has(" 101 "));
    socket.send(BareWebSocket::text, R"({"id": 4, "hello": {"protocol": 1}})");
    CHECK(socket.receive().starts_with(
        "\x81{\"id\":4,\"welcome\":{\"protocol\":1,\"tick\":0,\"frametime_ms\":100"));

    socket.send(BareWebSocket::binary,
                request_from(R"({"id": 5, "step": {"ticks": 7}})").SerializeAsString());
    pb::Response response;
    REQUIRE(response.ParseFromString(socket.receive().substr(1)));
    CHECK(response.ok().tick() == 7);
    server.signal(SIGTERM);
    REQUIRE(response.ParseFromString(socket.receive().substr(1)));
    CHECK(response.has_goodbye());
    CHECK(socket.receive() == "\x88\x03\xE9");
    CHECK(server.wait() == 0);
}

TEST_CASE("a WebSocket's bad message is answered with its reason") {
    const RealServer server({"--step", "--max-message-bytes", "300"});
    // The close codes are 1007, 1009 and 1008.
    for (const auto& [message, reason, code] :
         {std::tuple(std::string(R"({"helo": {}})"), "did you mean", '\xEF'),
          std::tuple(std::string(301, ' '), "too large", '\xF1'),
          std::tuple(std::string(R"({"ping": {}})"), "must be hello", '\xF0')}) {
        const BareWebSocket socket(server);
        socket.send(BareWebSocket::text, message);
        CHECK_THAT(socket.receive(), has("ERROR_CODE_") && has(reason));
        CHECK(socket.receive() == std::string("\x88\x03") + code);
    }
}

// A session counts the bytes that it sent in the same call that notes its client's progress. session_test.cpp
// shows on a fake clock that such progress keeps the client.
TEST_CASE("a WebSocket client that reads a large answer slowly makes progress with each piece") {
    const RealServer server({"--step", "--empty", "--stall-timeout", "3600"});
    const BareWebSocket socket(server);
    for (const char* json : {R"({"hello": {"protocol": 1}})",
                             R"({"command": {"blight": {"radius": 1000000, "blighted": true}}})",
                             R"({"command": {"blight": {"radius": 900000}}})",
                             R"({"command": {"blight": {"radius": 800000, "blighted": true}}})"}) {
        socket.send(BareWebSocket::text, json);
        REQUIRE_THAT(socket.receive(), !has("error"));
    }
    // A small buffer, so that the kernel cannot take the whole answer on the client's behalf.
    constexpr int buffer_bytes = 32 * 1024;
    REQUIRE(::setsockopt(socket.socket().descriptor(), SOL_SOCKET, SO_RCVBUF, &buffer_bytes,
                         sizeof(buffer_bytes)) == 0);
    const double before = server.metric("aurasim_sent_bytes_total");
    const auto sent = [&] { return server.metric("aurasim_sent_bytes_total") - before; };
    socket.send(BareWebSocket::text, R"({"query": {"blight_map": {}}})");

    REQUIRE(socket.socket().read(2) == "\x81\x7F");  // One frame of text, whose size follows in eight bytes.
    double whole = 0;
    for (const char byte : socket.socket().read(8)) whole = whole * 256 + static_cast<std::uint8_t>(byte);
    constexpr std::size_t piece = 100'000;
    for (const double read : {1.0 * piece, 2.0 * piece}) {
        REQUIRE(socket.socket().read(piece).size() == piece);
        REQUIRE(eventually([&] { return sent() >= read; }));
    }
    CHECK(sent() < whole);
}

TEST_CASE("HTTP answers have the headers that the RFCs ask for, and monitors may use any Host") {
    const RealServer server({"--step"});
    const auto answer_to = [&](const std::string& line, const std::string& headers = "") {
        return head_of_answer(server, line + " HTTP/1.1\r\nHost: localhost" + headers);
    };
    CHECK_THAT(answer_to("POST /", "\r\nContent-Length: 2\r\n\r\n{}"),
               has(" 405 ") && has("Allow: GET, HEAD"));
    CHECK_THAT(answer_to("GET /ws"), has(" 426 ") && has("Upgrade: websocket") && has("Connection: Upgrade"));
    CHECK_THAT(answer_to("GET /ws",
                         "\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: "
                         "AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 8"),
               has(" 426 ") && has("Upgrade: websocket") && has("Connection: Upgrade"));
    CHECK_THAT(answer_to("GET /", "\r\nCookie: " + std::string(9000, 'c')),
               has(" 200 ") && has("\r\nDate: "));
    CHECK_THAT(answer_to("GET /", "\r\nCookie: " + std::string(70'000, 'c')), has(" 431 "));
    CHECK_THAT(head_of_answer(server, "GET /metrics HTTP/1.1\r\nHost: aurasim.games.svc:7451"), has(" 200 "));
}

TEST_CASE("an HTTP request needs one valid Host, and an absolute target takes its place") {
    const RealServer server({"--step"});
    for (const auto& [head, status] : {
             std::pair("GET / HTTP/1.1", " 400 "),
             std::pair("GET /healthz HTTP/1.1\r\nHost: localhost\r\nHost: localhost", " 400 "),
             std::pair("GET / HTTP/1.1\r\nHost:", " 400 "),
             std::pair("GET / HTTP/1.1\r\nHost: localhost:1@other.example", " 400 "),
             std::pair("GET / HTTP/1.1\r\nHost: localhost/x", " 400 "),
             std::pair("GET / HTTP/1.1\r\nHost: [::1", " 400 "),
             std::pair("GET / HTTP/1.1\r\nHost: [::1]:7451", " 200 "),
             std::pair("GET / HTTP/1.0", " 200 "),
             std::pair("GET http://localhost:1/readyz?x HTTP/1.1\r\nHost: localhost", " 200 "),
             std::pair("GET HTTP://localhost?a=/b HTTP/1.1\r\nHost: other.example", " 200 "),
             std::pair("GET http://other.example/ HTTP/1.1\r\nHost: localhost", " 403 "),
             std::pair("GET http:/// HTTP/1.1\r\nHost: localhost", " 400 "),
         }) {
        CAPTURE(head);
        CHECK_THAT(head_of_answer(server, head), has(status));
    }
}

TEST_CASE("without tokens a forwarded request is refused") {
    const std::string headers =
        GENERATE("Host: localhost\r\nX-Forwarded-For: 192.0.2.1\r\n",
                 "Host: localhost\r\nforwarded: for=192.0.2.1\r\n", "Host: localhost\r\nVia: 1.1 proxy\r\n",
                 "Host: localhost\r\nX-Real-IP: 192.0.2.1\r\n", "Host: 192.0.2.2\r\n");
    CHECK_THAT(BareWebSocket(RealServer({"--step"}), headers).answer, has(" 403 "));
    CHECK_THAT(
        BareWebSocket(RealServer({"--step"}, {"AURASIM_TOKENS=admin token-of-the-admin"}), headers).answer,
        has(" 101 "));
}

TEST_CASE("forwarded metrics need the token of a role that sees every match") {
    const RealServer server({"--step"},
                            {"AURASIM_TOKENS=admin token-of-the-admin,observer token-of-an-observer,player:0 "
                             "token-of-a-player,admin@final token-of-a-referee"});
    const std::string forwarded = "GET /metrics HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 192.0.2.1";
    CHECK_THAT(head_of_answer(server, forwarded), has(" 401 ") && has("WWW-Authenticate: Bearer"));
    for (const auto& [token, status] :
         {std::pair("token-of-the-admin", " 200 "), std::pair("token-of-an-observer", " 200 "),
          std::pair("token-of-a-player", " 403 "), std::pair("token-of-a-referee", " 403 "),
          std::pair("token-of-a-stranger", " 401 ")}) {
        CHECK_THAT(head_of_answer(server, forwarded + "\r\nAuthorization: bearer " + token), has(status));
    }
    CHECK_THAT(head_of_answer(server, "GET /metrics HTTP/1.1\r\nHost: game.example"), has(" 401 "));
    CHECK_THAT(head_of_answer(server, "GET /metrics HTTP/1.1\r\nHost: localhost"), has(" 200 "));
    CHECK_THAT(head_of_answer(server, "GET /healthz HTTP/1.1\r\nHost: game.example\r\nVia: 1.1 proxy"),
               has(" 200 "));
    CHECK_THAT(head_of_answer(RealServer({"--step"}), forwarded), has(" 403 "));
}

TEST_CASE("metrics need a token beyond loopback, whatever the Host") {
    Tokens tokens;
    tokens.add("test", "observer token-of-an-observer");
    const Site site{{}, {}, {}, true};
    CHECK(site.refusal_of({.path = "/metrics", .host = "localhost", .is_from_loopback = false}, tokens)
              .value()
              .status == 401);
    for (const char* host : {"localhost", "127.0.0.1", "127.9.0.1", "::1", "::ffff:127.0.0.1"})
        CHECK(is_loopback(host));
    for (const char* host :
         {"", "0.0.0.0", "192.0.2.127", "::", "::ffff:192.0.2.1", "::127.0.0.1", "127.0.0.1.example"})
        CHECK_FALSE(is_loopback(host));
}

TEST_CASE("a foreign Origin or Host is refused") {
    const RealServer server({"--step"});
    CHECK_THAT(BareWebSocket(server, "Host: localhost\r\nOrigin: http://other.example\r\n").answer,
               has(" 403 "));
    CHECK_THAT(BareWebSocket(server, "Host: other.example\r\nOrigin: http://other.example\r\n").answer,
               has(" 403 "));
    CHECK(server.metric("aurasim_drops_total{reason=\"foreign_page\"}") == 2);
}

TEST_CASE("the HTTP port serves the viewer, health, readiness and metrics") {
    const RealServer server({"--step"});
    server.join().call(request_from(R"({"step": {"ticks": 12}})"));
    CHECK_THAT(http_request(server.http, "GET", "/?match=x").body, has("<!doctype html>"));
    CHECK(http_request(server.http, "GET", "/readyz").status == 200);
    CHECK(http_request(server.http, "GET", "/../CMakeLists.txt").status == 404);
    CHECK(http_request(server.http, "POST", "/").status == 405);
    CHECK(run_aurasim({"health", "--http", server.http.text()}).status == 0);
    CHECK(server.metric("aurasim_tick_seconds_count") == 12);
    CHECK(server.metric("aurasim_units ") == 36);
}

TEST_CASE("promtool accepts the metrics") {
    if (Process({"sh", "-c", "command -v promtool"}).wait() != 0) {
        std::cout << "SKIPPED: it needs promtool\n";
        return;
    }
    const RealServer server({});
    Process check({"promtool", "check", "metrics"}, http_request(server.http, "GET", "/metrics").body);
    CHECK(check.wait() == 0);
    CHECK(check.err().empty());
}

}  // namespace aurasim::test

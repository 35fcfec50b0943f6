#include <fmt/format.h>

#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/support/raw_socket.hpp"

namespace aurasim::test {
namespace {

/// Just enough of a WebSocket client, written apart from the library that the server uses.
class BareWebSocket {
public:
    static constexpr char text = '\x81';
    static constexpr char binary = '\x82';

    BareWebSocket(const RealServer& server, const std::string& headers) {
        socket_.connect(server.http.port);
        socket_.send(
            "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: "
            "AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n" +
            headers + "\r\n");
        answer = socket_.read_through("\r\n\r\n");
    }

    void send(char kind, const std::string& payload) const {
        const std::size_t size = payload.size();
        const std::string length =
            size < 126 ? std::string{static_cast<char>(0x80U | size)}
                       : std::string{'\xFE', static_cast<char>(size >> 8U), static_cast<char>(size)};
        socket_.send(kind + length + std::string(4, '\0') + payload);
    }

    /// The frame's first byte, then its payload.
    [[nodiscard]] std::string receive() const {
        const auto number = [](char byte) -> std::size_t { return static_cast<std::uint8_t>(byte); };
        const std::string head = socket_.read(2);
        std::size_t size = number(head.at(1));
        if (size == 126) {
            const std::string longer = socket_.read(2);
            size = number(longer.at(0)) * 256 + number(longer.at(1));
        }
        return head[0] + socket_.read(size);
    }

    std::string answer;

private:
    RawSocket socket_;
};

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
    CHECK(socket.receive().starts_with("\x88"));
    CHECK(server.wait() == 0);
}

TEST_CASE("a WebSocket's bad message is answered with its reason") {
    const RealServer server({"--step", "--max-message-bytes", "300"});
    for (const auto& [message, reason] : {std::pair(std::string(R"({"helo": {}})"), "did you mean"),
                                          std::pair(std::string(301, ' '), "too large")}) {
        const BareWebSocket socket(server, "Host: localhost\r\n");
        socket.send(BareWebSocket::text, message);
        CHECK_THAT(socket.receive(), has("ERROR_CODE_MALFORMED") && has(reason));
    }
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

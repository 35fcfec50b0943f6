#include <fmt/format.h>

#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/process/raw_socket.hpp"

namespace aurasim::test {
namespace {

/// The REST API of the Agones sidecar, as its documentation gives it. /watch/gameserver is a chunked stream
/// with one JSON object a line: the present state, then each change.
class MockSidecar {
public:
    explicit MockSidecar(std::string state) : state_(std::move(state)) {}
    MockSidecar(const MockSidecar&) = delete;
    MockSidecar& operator=(const MockSidecar&) = delete;

    ~MockSidecar() {
        ::shutdown(listener_.descriptor(), SHUT_RDWR);
        if (thread_.joinable()) thread_.join();
    }

    [[nodiscard]] Words variables() const { return {fmt::format("AGONES_SDK_HTTP_PORT={}", port_)}; }

    void start() {
        listener_.listen();
        thread_ = std::thread([this] {
            while (serve_one()) {
            }
        });
    }

    void set_state(const std::string& state) {
        const std::scoped_lock lock(mutex_);
        state_ = state;
        if (!watcher_) return;
        // A line may be split between chunks.
        const std::string line = fmt::format("{{\"result\":{}}}\n", game_server());
        for (const std::string& part : {line.substr(0, 30), line.substr(30)})
            watcher_->send(fmt::format("{:x}\r\n{}\r\n", part.size(), part));
    }

    [[nodiscard]] bool has_heard(const std::string& request) const {
        const std::scoped_lock lock(mutex_);
        return heard_.contains(request);
    }

private:
    [[nodiscard]] std::string game_server() const {
        return fmt::format(
            R"({{"object_meta":{{"name":"gs"}},"status":{{"state":"{}","address":"10.0.0.1","addresses":[{{"type":"ExternalDNS","address":"node.example"}}]}}}})",
            state_);
    }

    bool serve_one() {
        auto connection =
            std::make_unique<RawSocket>(::accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
        if (connection->descriptor() < 0) return false;
        const std::string head = connection->read_through("\r\n\r\n");
        const std::string request = head.substr(0, head.find(" HTTP/"));
        const bool is_valid =
            request.starts_with("GET") ||
            (connection->read(2) == "{}" && head.find("application/json") != std::string::npos);
        const std::scoped_lock lock(mutex_);
        if (is_valid) heard_.insert(request);
        if (request == "GET /watch/gameserver") {
            watcher_ = std::move(connection);
            watcher_->send("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
            set_state(state_);
            return true;
        }
        if (request == "GET /gameserver" && !std::exchange(has_started_, true)) {
            connection->send("HTTP/1.1 503 Starting\r\nContent-Length: 0\r\n\r\n");
            return true;
        }
        if (request == "POST /ready") set_state("Ready");
        const std::string body = request == "GET /gameserver" ? game_server() : "{}";
        connection->send(fmt::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", body.size(), body));
        return true;
    }

    RawSocket listener_;
    std::uint16_t port_ = listener_.bind();
    mutable std::recursive_mutex mutex_;
    std::string state_;
    bool has_started_ = false;
    std::set<std::string> heard_;
    std::unique_ptr<RawSocket> watcher_;
    std::thread thread_;
};

std::string status_for_host(const RealServer& server, const std::string& host) {
    const RawSocket socket;
    socket.connect(server.http.port);
    socket.send(fmt::format("GET / HTTP/1.1\r\nHost: {}\r\n\r\n", host));
    return socket.read(12).substr(9);
}

}  // namespace

TEST_CASE("under Agones a match waits for its allocation, and the server ends when its players have left") {
    MockSidecar sidecar("Scheduled");
    Words variables = sidecar.variables();
    variables.emplace_back("AURASIM_TOKENS=admin token-of-the-admin");
    RealServer server({"--agones", "--agones-idle-timeout", "0.5", "--speed", "100"}, variables);
    REQUIRE(eventually([&] { return server.err().find("did not take /gameserver") != std::string::npos; }));
    sidecar.start();
    REQUIRE(eventually([&] {
        return sidecar.has_heard("POST /ready") && sidecar.has_heard("POST /health") &&
               sidecar.has_heard("GET /watch/gameserver");
    }));
    CHECK(eventually([&] { return status_for_host(server, "node.example:7000") == "200"; }));
    CHECK(status_for_host(server, "other.example") == "403");
    CHECK(server.metric("aurasim_tick_seconds_count") == 0);
    {
        const Client player = server.join("token-of-the-admin");
        sidecar.set_state("Allocated");
        // A second at this speed, which is past the idle time.
        CHECK(eventually([&] { return server.metric("aurasim_tick_seconds_count") > 1000; }));
        CHECK_FALSE(sidecar.has_heard("POST /shutdown"));
    }
    CHECK(server.wait() == 0);
    CHECK(sidecar.has_heard("POST /shutdown"));
}

TEST_CASE("a server that Agones has already allocated does not offer itself again") {
    MockSidecar sidecar("Allocated");
    sidecar.start();
    RealServer server({"--agones"}, sidecar.variables());
    CHECK(eventually([&] { return server.metric("aurasim_tick_seconds_count") > 0; }));
    CHECK(server.end(SIGTERM) == 0);
    CHECK_FALSE(sidecar.has_heard("POST /ready"));
    CHECK(sidecar.has_heard("POST /shutdown"));
}

TEST_CASE("under Agones /ready is not posted from a later state") {
    MockSidecar sidecar(GENERATE("Ready", "Reserved", "Shutdown", "Unhealthy"));
    sidecar.start();
    const RealServer server({"--agones"}, sidecar.variables());
    REQUIRE(eventually([&] { return sidecar.has_heard("POST /health"); }));
    CHECK_FALSE(sidecar.has_heard("POST /ready"));
    // With no tokens, the names that Agones gives would let strangers in as admins.
    CHECK(status_for_host(server, "node.example") == "403");
}

TEST_CASE("a server that Agones puts back to Ready waits for its next allocation") {
    MockSidecar sidecar("Allocated");
    RealServer server({"--agones", "--agones-idle-timeout", "0.2", "--speed", "100"}, sidecar.variables());
    const auto ticks = [&] { return server.metric("aurasim_tick_seconds_count"); };
    {
        const Client player = server.join();
        sidecar.start();
        REQUIRE(eventually([&] { return sidecar.has_heard("GET /watch/gameserver"); }));
        sidecar.set_state("Ready");
        CHECK(eventually([&] { return server.err().find("from Allocated to Ready") != std::string::npos; }));
    }
    // A thousand ticks take at least a second at this speed, which is past the idle time.
    const double later = ticks() + 1000;
    REQUIRE(eventually([&] { return ticks() > later; }));
    CHECK_FALSE(sidecar.has_heard("POST /shutdown"));
    sidecar.set_state("Allocated");
    CHECK(server.wait() == 0);
}

}  // namespace aurasim::test

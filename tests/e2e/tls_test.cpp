#include <fmt/format.h>

#include <csignal>

#include "tests/support/catch.hpp"
#include "tests/support/process/certificate.hpp"
#include "tests/support/process/process.hpp"
#include "tests/support/process/raw_socket.hpp"
#include "tests/support/process/refused_start.hpp"

namespace aurasim::test {
namespace {

int send_trusting(const RealServer& server, const std::string& authority) {
    return run_aurasim(
               {"send", "--connect", server.address.text(), "--tls-ca", authority, R"({"catalog": {}})"})
        .status;
}

}  // namespace

TEST_CASE("TLS is spoken on both ports, and ended with close_notify") {
    const TempFolder folder;
    make_certificate(folder / "cert", folder / "key");
    const RealServer server({"--tls-cert", folder / "cert", "--tls-key", folder / "key", "--speed", "20"});
    CHECK_THAT(run_aurasim(
                   {"watch", "--connect", server.address.text(), "--tls-ca", folder / "cert", "--until", "0"})
                   .err,
               !has("error"));
    CHECK(send_trusting(server, folder / "cert") == 0);
    CHECK_THAT(run_aurasim({"send", "--connect", server.address.text(), "--tls", R"({"clock": {}})"}).err,
               has("handshake failed"));
    for (const Address& port : {server.http, server.address}) {
        Process client({"openssl", "s_client", "-quiet", "-msg", "-connect", port.text()},
                       "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n" + std::string(100, '\n'));
        client.wait();
        CHECK_THAT(client.out(), has("<<< TLS 1.3, Alert [length 0002], warning close_notify") &&
                                     has(port.port == server.http.port ? "ok\n" : "malformed"));
    }
}

TEST_CASE("health works with TLS and with a name, and is no dropped client") {
    const TempFolder folder;
    make_certificate(folder / "cert", folder / "key");
    RealServer server(
        GENERATE(false, true) ? Words{"--tls-cert", folder / "cert", "--tls-key", folder / "key"} : Words{});
    CHECK(run_aurasim({"health", "--http", fmt::format("localhost:{}", server.http.port)}).status == 0);
    CHECK(server.end(SIGTERM) == 0);
    CHECK_THAT(server.err(), !has("handshake") && !has("127.0.0.1:"));
}

TEST_CASE("an expired certificate and an encrypted key are refused at the start") {
    const TempFolder folder;
    make_certificate(folder / "cert", folder / "key");
    const auto refusal_of = [&](const char* certificate, const char* key) {
        return refusal_to_serve(
            {"--listen", "127.0.0.1:0", "--tls-cert", folder / certificate, "--tls-key", folder / key});
    };
    // It is valid for no time at all, so it has expired once a second has passed.
    REQUIRE(Process({"openssl", "x509", "-in", folder / "cert", "-signkey", folder / "key", "-days", "0",
                     "-out", folder / "old"})
                .wait() == 0);
    REQUIRE(eventually([&] {
        return Process({"openssl", "x509", "-in", folder / "old", "-checkend", "0"}).wait() == 1;
    }));
    CHECK_THAT(refusal_of("old", "key"), has("old: the certificate expired at 2"));

    REQUIRE(Process({"openssl", "pkey", "-in", folder / "key", "-aes128", "-passout", "pass:secret", "-out",
                     folder / "locked"})
                .wait() == 0);
    CHECK_THAT(refusal_of("cert", "locked"), has("locked: the key is encrypted") && has("openssl pkey"));
}

TEST_CASE("a key of another type than its certificate is refused at the start") {
    const TempFolder folder;
    make_certificate(folder / "cert", folder / "key");
    make_certificate(folder / "rsa cert", folder / "rsa key", true);
    const Finished refused = run_aurasim(
        {"serve", "--listen", "127.0.0.1:0", "--tls-cert", folder / "cert", "--tls-key", folder / "rsa key"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has("not the private key of"));
}

TEST_CASE("SIGHUP reads the certificate again") {
    const TempFolder folder;
    make_certificate(folder / "cert", folder / "key");
    RealServer server({"--tls-cert", folder / "cert", "--tls-key", folder / "key"});
    make_certificate(folder / "cert", folder / "key");
    CHECK(send_trusting(server, folder / "cert") == 2);
    server.signal(SIGHUP);
    CHECK(eventually([&] { return send_trusting(server, folder / "cert") == 0; }));
}

TEST_CASE("a client sends a name as SNI, and never an address") {
    const std::string host = GENERATE("localhost", "127.0.0.1");
    const RawSocket listener;
    const std::uint16_t port = listener.bind();
    listener.listen();
    const Process client(
        aurasim_with({"send", "--tls", "--connect", fmt::format("{}:{}", host, port), R"({"clock": {}})"}));
    const RawSocket connection = listener.accept();
    const std::string head = connection.read(5);
    const std::string hello = connection.read(static_cast<std::uint8_t>(head.at(3)) * std::size_t{256} +
                                              static_cast<std::uint8_t>(head.at(4)));
    CHECK((hello.find(host) != std::string::npos) == (host == "localhost"));
}

}  // namespace aurasim::test

// What the server and its clients refuse, so that strangers do not become admins or overhear tokens.
#include <fmt/format.h>

#include "tests/support/catch.hpp"
#include "tests/support/process/refused_start.hpp"

namespace aurasim::test {

TEST_CASE("without tokens no other name or site can be allowed") {
    for (const char* flag :
         {"--allow-host=game.example", "--allow-origin=https://tools.example", "--allow-origin=null"}) {
        CHECK_THAT(refusal_to_serve({"--listen", "127.0.0.1:0", flag}),
                   has("would be an admin") && has("--tokens"));
        CHECK_NOTHROW(RealServer({"--step", flag}, {"AURASIM_TOKENS=admin token-of-the-admin"}));
    }
    CHECK_NOTHROW(RealServer({"--step", "--allow-origin=http://localhost:8000"}));
    CHECK_THAT(refusal_to_serve({"--listen", "127.0.0.1:0", "--allow-origin=localhost:8000"}),
               has("with its scheme"));
}

TEST_CASE("a server takes tokens beyond loopback only with TLS or --allow-plaintext") {
    const Words tokens{"AURASIM_TOKENS=admin token-of-the-admin"};
    for (Words ports : {Words{"--listen=0.0.0.0:0"}, Words{"--listen=127.0.0.1:0", "--http=0.0.0.0:0"}}) {
        CHECK_THAT(refusal_to_serve(ports, tokens), has("in the clear") && has("--tls-cert"));
        ports.insert(ports.begin(), {"serve", "--allow-plaintext"});
        CHECK_NOTHROW(Process(aurasim_with(ports), {}, tokens).await_output("listening on "));
        CHECK_THAT(refusal_to_serve({ports.begin() + 1, ports.end()}), has("only loopback"));
    }
}

TEST_CASE("a client sends its token beyond loopback only with TLS or --allow-plaintext") {
    const RealServer server({"--step"});
    // 0.0.0.0 is no loopback address, but it leads to this test's own server.
    const std::string address = fmt::format("--connect=0.0.0.0:{}", server.address.port);
    const Words token{"AURASIM_TOKEN=token-of-the-admin"};
    const Finished refused = run_aurasim({"send", address, R"({"ping": {}})"}, {}, token);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has("in the clear") && has("--allow-plaintext"));
    CHECK(server.metric("aurasim_requests_total") == 0);
    CHECK(run_aurasim({"send", address, "--allow-plaintext", R"({"ping": {}})"}, {}, token).status == 0);
    CHECK(run_aurasim({"send", address, R"({"ping": {}})"}).status == 0);
    CHECK(server.metric("aurasim_requests_total") > 0);
}

}  // namespace aurasim::test

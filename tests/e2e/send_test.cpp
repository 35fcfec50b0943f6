#include "tests/support/catch.hpp"
#include "tests/support/process/process.hpp"

namespace aurasim::test {

TEST_CASE("send refuses a line for a later tick before it sends any") {
    const RealServer server({"--step", "--empty"});
    const Finished refused =
        run_aurasim({"send", "--connect", server.address.text(), R"({"spawn": {"type": "hfoo"}})",
                     R"({"tick": 50, "damage": {"unit": 1, "amount": 1}})"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, has("for tick 50") && has("serve --scenario"));
    CHECK(server.join().call(request_from(R"({"query": {"inspect": {"unit": 1}}})")).has_error());
}

}  // namespace aurasim::test

#include <fmt/format.h>

#include "server/cli/output.hpp"
#include "server/cli/subcommands.hpp"
#include "server/net/http_client.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

Exit check_health(const std::string& http) {
    const HttpAnswer answer = http_request(Address::parse(http, "--http"), "GET", "/healthz");
    print_line(fmt::format("{}: {}", http, trim(answer.body)));
    // Docker reserves exit status 2, so a server that does not answer also gives 1.
    return answer.status == 200 ? Exit::done : Exit::with_findings;
}

}  // namespace aurasim

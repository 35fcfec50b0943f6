#include <fmt/format.h>

#include "server/cli/subcommands.hpp"
#include "server/net/supervisors/http_client.hpp"
#include "server/output/output.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

Exit check_health(const HealthOptions& options) {
    const Address address = Address::parse(options.http, "--http");
    HttpAnswer answer = http_request(address, "GET", "/healthz", {}, options.tls);
    // A container's health check cannot know whether its server was given a certificate. A port with TLS
    // answers plain HTTP with 400, and a proxy in front of it may just close the connection.
    if ((answer.status == 400 || answer.status == 0) && !options.tls) {
        if (HttpAnswer secure = http_request(address, "GET", "/healthz", {}, true); secure.status != 0)
            answer = std::move(secure);
    }
    print_line(fmt::format("{}: {}", options.http, trim(answer.body)));
    // Docker reserves exit status 2, so a server that does not answer also gives 1.
    return answer.status == 200 ? Exit::done : Exit::with_findings;
}

}  // namespace aurasim

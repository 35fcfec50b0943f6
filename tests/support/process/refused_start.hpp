#pragma once

#include "tests/support/process/process.hpp"

namespace aurasim::test {

/// The error with which `aurasim serve` refuses these arguments. It is empty if the server starts, or ends
/// with another status than 2.
inline std::string refusal_to_serve(Words arguments, const Words& variables = {}) {
    arguments.insert(arguments.begin(), "serve");
    Process server(aurasim_with(arguments), {}, variables);
    eventually([&] { return !server.out().empty() || server.err().find("error") != std::string::npos; });
    return server.out().empty() && server.wait() == 2 ? server.err() : "";
}

}  // namespace aurasim::test

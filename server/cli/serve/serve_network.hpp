#pragma once

#include "server/cli/subcommands.hpp"
#include "server/net/server.hpp"

namespace aurasim {

/// The tokens of --tokens and of AURASIM_TOKENS together. Throws InputError.
Tokens read_tokens(const ServeOptions& options);

/// Where the server listens, and whom it lets in. Throws InputError.
NetworkOptions network_options(const ServeOptions& options, bool has_tokens);

}  // namespace aurasim

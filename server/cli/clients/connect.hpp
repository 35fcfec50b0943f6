#pragma once

#include "server/cli/subcommands.hpp"
#include "server/net/client.hpp"

namespace aurasim {

/// The client has connected and said hello.
Client open_client(const ConnectOptions& options);
pb::Catalog fetch_catalog(Client& client);

}  // namespace aurasim

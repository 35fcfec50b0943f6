#pragma once

#include "server/lobby/lobby.hpp"
#include "server/net/stream.hpp"

namespace aurasim {

/// Speaks the protocol as length-delimited messages until the connection ends. Call it on the lobby's loop.
void serve_tcp(Lobby& lobby, Stream stream);

}  // namespace aurasim

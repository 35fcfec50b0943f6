#pragma once

#include "server/net/http/site.hpp"
#include "server/net/stream.hpp"

namespace aurasim {

/// Answers one HTTP request, or turns the connection into a WebSocket. Call it on the lobby's loop. `ticket`
/// is held until then, which lets the caller count the open requests.
void serve_http(Lobby& lobby, const Site& site, Stream stream, std::shared_ptr<void> ticket);

}  // namespace aurasim

#pragma once

#include "server/net/site.hpp"
#include "server/net/stream.hpp"

namespace aurasim {

/// Answers one HTTP request, or turns the connection into a WebSocket. On the lobby's loop. `ticket` is held
/// for as long as it is HTTP.
void serve_http(Lobby& lobby, const Site& site, Stream stream, std::shared_ptr<void> ticket);

}  // namespace aurasim

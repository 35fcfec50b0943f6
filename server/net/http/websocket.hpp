#pragma once

#include "server/net/stream.hpp"
//
#include "server/net/http/http_head.hpp"

namespace aurasim {

/// Accepts an upgrade, then speaks the protocol until the connection ends. Call it on the lobby's loop.
void serve_websocket(Lobby& lobby, Stream stream, const HttpRequest& upgrade);

}  // namespace aurasim

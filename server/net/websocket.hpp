#pragma once

#include "server/net/stream.hpp"
//
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/lobby/lobby.hpp"

namespace aurasim {

using HttpRequest = boost::beast::http::request<boost::beast::http::empty_body>;

/// Accepts an upgrade, then speaks the protocol until the connection ends. Call it on the lobby's loop.
void serve_websocket(Lobby& lobby, Stream stream, const HttpRequest& upgrade);

}  // namespace aurasim

#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/lobby/lobby.hpp"

namespace aurasim {

/// What the HTTP port answers, and to whom. It knows nothing of sockets.
struct Site {
    struct Page {
        unsigned status = 200;
        std::string_view type = "text/plain; charset=utf-8";
        std::string body{};
    };

    std::map<std::string, std::string> files;  ///< The viewer, by name.
    std::vector<std::string>
        allowed_hosts;  ///< As well as localhost and addresses. A scheme or a port is ignored.
    std::vector<std::string> allowed_origins;  ///< As well as the server's own. A path is ignored.

    /// Returns why a request with these headers could come from a foreign web page, or an empty string if it
    /// cannot.
    ///
    /// A foreign site can point a DNS name of its own at this server, and the browser then treats the server
    /// as that site. So a Host that is a name must be an allowed one. And a page of any origin can open a
    /// WebSocket, so the Origin must be ours or an allowed one.
    [[nodiscard]] std::string check_host_and_origin(std::string_view host,
                                                    std::optional<std::string_view> origin) const;

    /// Health and metrics are asked for by any name that the server has, such as a service's. They need no
    /// token and can change nothing, so their headers are not checked.
    static bool is_for_monitors(std::string_view path) {
        return path == "/healthz" || path == "/readyz" || path == "/metrics";
    }

    [[nodiscard]] Page get(Lobby& lobby, std::string_view path) const;
};

}  // namespace aurasim

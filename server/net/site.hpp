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
    std::vector<std::string> allowed_hosts;    ///< Names beside localhost and addresses.
    std::vector<std::string> allowed_origins;  ///< Beside the server's own.

    /// Why a request with these headers could come from a foreign web page; empty if it cannot.
    ///
    /// A page can point a name of its own at this server, and then counts as its origin; so a Host that is a
    /// name must be a known one. A page of any origin can open a WebSocket; so its Origin must be ours.
    [[nodiscard]] std::string check_host_and_origin(std::string_view host,
                                                    std::optional<std::string_view> origin) const;

    [[nodiscard]] Page get(Lobby& lobby, std::string_view path) const;
};

}  // namespace aurasim

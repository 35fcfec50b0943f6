#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/lobby/lobby.hpp"

namespace aurasim {

/// Whether a URL, or a Host header's value, names `localhost` or a loopback address.
bool names_loopback(std::string_view url);

/// What the HTTP port answers, and to whom. It knows nothing of sockets.
struct Site {
    struct Page {
        unsigned status = 200;
        std::string_view type = "text/plain; charset=utf-8";
        std::string body{};
    };

    /// What a request asks for, and where it comes from.
    struct Request {
        std::string_view path;
        std::string_view host;
        std::optional<std::string_view> origin{};
        std::string_view token{};       ///< From `Authorization: Bearer`.
        bool is_from_loopback = false;  ///< By the address of its socket.
        bool is_forwarded = false;      ///< It has a header that proxies add.
    };

    std::map<std::string, std::string> files;  ///< The viewer, by name.
    std::vector<std::string>
        allowed_hosts;  ///< As well as localhost and addresses. A scheme or a port is ignored.
    std::vector<std::string> allowed_origins;  ///< As well as the server's own. A path is ignored.
    bool has_tokens = false;                   ///< Without tokens, every client is an admin.

    /// The status that turns a request away, with the reason as the body. Empty if the request may go on.
    [[nodiscard]] std::optional<Page> refusal_of(const Request& request, const Tokens& tokens) const;

    /// Returns why a request with these headers could come from a foreign web page, or an empty string if it
    /// cannot.
    ///
    /// A foreign site can point a DNS name of its own at this server, and the browser then treats the server
    /// as that site. So a Host that is a name must be an allowed one. And a page of any origin can open a
    /// WebSocket, so the Origin must be ours or an allowed one.
    [[nodiscard]] std::string check_host_and_origin(std::string_view host,
                                                    std::optional<std::string_view> origin) const;

    [[nodiscard]] Page get(Lobby& lobby, std::string_view path) const;
};

}  // namespace aurasim

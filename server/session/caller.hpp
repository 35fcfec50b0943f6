#pragma once

#include <memory>

#include "server/match/commands/access.hpp"

namespace aurasim {

/// Who sends a request.
struct Caller : Sender {
    std::string own_match;                 ///< The key of the match that it has joined.
    std::weak_ptr<const void> connection;  ///< Expires once the client has gone.

    /// Holds the connection's checkpoint, or null. Requests of one client never overlap, so it needs no lock.
    std::shared_ptr<std::shared_ptr<const Save>> checkpoint;
};

}  // namespace aurasim

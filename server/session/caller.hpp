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

    /// The pieces of `import_save` that the connection has sent so far, joined.
    std::shared_ptr<pb::SavePiece> upload = std::make_shared<pb::SavePiece>();
};

}  // namespace aurasim

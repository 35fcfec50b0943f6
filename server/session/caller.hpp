#pragma once

#include <memory>

#include "server/match/access.hpp"

namespace aurasim {

/// Who sends a request.
struct Caller {
    Grant grant;
    std::string token;                     ///< Its fingerprint.
    std::string own_match;                 ///< The one that it has joined.
    std::weak_ptr<const void> connection;  ///< Expires once the client has gone.
};

}  // namespace aurasim

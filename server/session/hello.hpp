#pragma once

#include <variant>

#include "server/session/session_host.hpp"

namespace aurasim {

/// The token that a client gave, and the role that it had then.
struct Credential : Sender {
    Tokens::Fingerprint token{};
    std::uint64_t tokens_version = 0;  ///< When it was last checked.

    /// False if the tokens were replaced, and this one is gone or has another role.
    bool still_holds(const SessionHost& host);
};

/// What an accepted hello gives a client.
struct Admission {
    Credential credential;
    std::shared_ptr<Match> match;
};

/// Checks a client's first request: that it is a hello, and its protocol version, token and match.
std::variant<Admission, Drop> check_hello(const pb::Request& request, SessionHost& host);

/// The answer to an accepted hello. Call it on the match's loop.
pb::Response welcome_response(Match& match, const Grant& grant, const ServerLimits& limits);

}  // namespace aurasim

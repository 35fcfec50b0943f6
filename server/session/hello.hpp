#pragma once

#include <variant>

#include "server/session/session_host.hpp"

namespace aurasim {

/// What an accepted hello gives a client.
struct Admission {
    Grant grant;
    std::shared_ptr<Match> match;
};

/// Checks a client's first request: that it is a hello, and its protocol version, token and match.
std::variant<Admission, Drop> check_hello(const pb::Request& request, const SessionHost& host);

/// The answer to an accepted hello. Call it on the match's loop.
pb::Response welcome_response(Match& match, const Grant& grant);

}  // namespace aurasim

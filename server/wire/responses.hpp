#pragma once

#include <functional>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/base/encoding.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

inline constexpr std::uint32_t protocol_version = 1;

/// Receives the answer to a request. The session fills in the request's id.
using Reply = std::function<void(pb::Response)>;

inline pb::Response ok_response(Tick tick, UnitId unit = 0) {
    pb::Response response;
    response.mutable_ok()->set_tick(tick);
    response.mutable_ok()->set_unit(unit);
    return response;
}

/// The answer to a command that was accepted.
inline pb::Response ok_response(Tick tick, const Outcome& outcome) {
    pb::Response response = ok_response(tick, outcome.unit);
    if (outcome.dealt) response.mutable_ok()->set_dealt(outcome.dealt->to_double());
    if (outcome.summoned != 0) response.mutable_ok()->set_summoned(outcome.summoned);
    return response;
}

inline pb::Response error_response(pb::ErrorCode code, std::string_view message) {
    pb::Response response;
    response.mutable_error()->set_code(code);
    response.mutable_error()->set_message(valid_utf8(message));
    return response;
}

inline pb::Response status_response(pb::MatchStatus status) {
    pb::Response response;
    *response.mutable_status() = std::move(status);
    return response;
}

/// The cause at the end of a StorageError's message. A client gets only that, since the start is a path on
/// the server.
inline std::string without_path(const std::string& failure) {
    const std::size_t cause = failure.rfind(": ");
    return failure.substr(cause == std::string::npos ? 0 : cause + 2);
}

}  // namespace aurasim

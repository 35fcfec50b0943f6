#pragma once

#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The role that a client's token gives it.
struct Grant {
    pb::Access access = pb::ACCESS_ADMIN;
    int player = 0;       ///< Only for ACCESS_PLAYER.
    std::string match{};  ///< The only match that it holds for; empty for all.

    bool operator==(const Grant&) const = default;
};

/// Each returns why this role may not do that, or an empty string if it may.
///
/// The first lets every command pass, and the second then checks its kind. The third needs `world` as the
/// command will find it, since a unit's owner can change.
std::string check_permission(const Grant& grant, const pb::Request& request);
std::string check_permission(const Grant& grant, const pb::Line& command);
std::string check_ownership(const Grant& grant, const pb::Line& command, const World& world);

/// The match that a request about matches names; empty if it names none.
std::string named_match(const pb::Request& request);

}  // namespace aurasim

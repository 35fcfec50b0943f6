#pragma once

#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The role that a client's token gives it.
struct Grant {
    pb::Access access = pb::ACCESS_ADMIN;
    int player = 0;  ///< Only for ACCESS_PLAYER.
};

/// Returns why this role may not make this request, or an empty string if it may. Every command passes here;
/// the overload below checks it later.
std::string check_permission(const Grant& grant, const pb::Request& request);

/// The same for a command. `world` must be as the command will find it, since a unit's owner can change.
std::string check_permission(const Grant& grant, const pb::Line& command, const World& world);

}  // namespace aurasim

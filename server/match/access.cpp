#include "server/match/access.hpp"

#include <fmt/format.h>

namespace aurasim {

std::string check_permission(const Grant& grant, const pb::Line& command, const World& world) {
    if (grant.access == pb::ACCESS_ADMIN) return {};
    if (grant.access != pb::ACCESS_PLAYER) return "an observer may only read";
    if (!command.has_move() && !command.has_stop() && !command.has_learn()) {
        return "a player may only order its units to move, stop and learn";
    }
    const UnitId unit = command.move().unit() | command.stop().unit() | command.learn().unit();
    const auto found = world.glance(unit);
    return found && found->owner == grant.player
               ? ""
               : fmt::format("player {} owns no unit {}", grant.player, unit);
}

std::string check_permission(const Grant& grant, const pb::Request& request) {
    if (grant.access == pb::ACCESS_ADMIN) return {};
    switch (request.kind_case()) {
        case pb::Request::kControl:
            if (request.control().has_paused() || request.control().has_speed() ||
                request.control().has_seek()) {
                break;
            }
            return {};
        case pb::Request::KIND_NOT_SET:
        case pb::Request::kCommand:
        case pb::Request::kHello:
        case pb::Request::kSubscribe:
        case pb::Request::kUnsubscribe:
        case pb::Request::kQuery:
        case pb::Request::kPing:
        case pb::Request::kListMatches: return {};
        default: break;
    }
    return "only an admin may do that";
}

}  // namespace aurasim

#include "server/match/access.hpp"

#include <fmt/format.h>

namespace aurasim {
namespace {

/// The unit of a command that a player may give. Empty for all other commands.
std::optional<UnitId> ordered_unit(const pb::Line& command) {
    switch (command.kind_case()) {
        case pb::Line::kMove: return command.move().unit();
        case pb::Line::kStop: return command.stop().unit();
        case pb::Line::kLearn: return command.learn().unit();
        case pb::Line::kCast: return command.cast().unit();
        case pb::Line::kUseItem: return command.use_item().unit();
        case pb::Line::kToggle: return command.toggle().unit();
        default: return std::nullopt;
    }
}

std::string check_match(const Grant& grant, const pb::Request& request) {
    const std::string named = named_match(request);
    // Saves belong to the whole server, so they would lead from one match to another.
    const bool reaches_further = request.has_create_match() || request.has_save_match() ||
                                 request.has_restore_match() || (!named.empty() && named != grant.match);
    if (grant.match.empty() || !reaches_further) return {};
    return fmt::format(
        "this token is only for the match {}; it cannot use other matches or the server's saves",
        grant.match);
}

}  // namespace

std::string named_match(const pb::Request& request) {
    // A request is of one kind, so at most one of these is not empty.
    return request.control().match() + request.save_match().match() + request.restore_match().match() +
           request.close_match().match();
}

std::string check_permission(const Grant& grant, const pb::Line& command) {
    if (grant.access == pb::ACCESS_ADMIN) return {};
    if (grant.access != pb::ACCESS_PLAYER) return "an observer may only read";
    if (ordered_unit(command)) return {};
    return "a player may only give its units the commands move, stop, learn, cast, use_item and toggle";
}

std::string check_ownership(const Grant& grant, const pb::Line& command, const World& world) {
    if (grant.access == pb::ACCESS_ADMIN) return {};
    const UnitId unit = ordered_unit(command).value_or(0);
    const auto found = world.glance(unit);
    return found && found->owner == grant.player
               ? ""
               : fmt::format("player {} owns no unit {}", grant.player, unit);
}

std::string check_permission(const Grant& grant, const pb::Request& request) {
    if (std::string why = check_match(grant, request); !why.empty()) return why;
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

#include "server/match/commands/access.hpp"

#include <fmt/format.h>

#include "server/match/commands/command_list.hpp"
#include "server/runtime/names.hpp"
#include "sim/words/unknown_ids.hpp"

namespace aurasim {
namespace {

template <class Kind, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Kind, Kinds> || ...);

/// The unit of a command that a player may give. Empty for all other commands.
std::optional<UnitId> ordered_unit(const Command& command) {
    return std::visit(
        []<class Kind>(const Kind& given) -> std::optional<UnitId> {
            using namespace command;  // NOLINT(google-build-using-namespace)
            if constexpr (is_one_of<Kind, Move, Attack, Stop, Learn, Cast, UseItem, Toggle>)
                return given.unit;
            return std::nullopt;
        },
        command);
}

std::string check_match(const Grant& grant, const pb::Request& request) {
    const std::string named = named_match(request);
    // Saves and recordings belong to the whole server, so they would lead from one match to another.
    const bool uses_a_save = (request.has_save_match() && !request.save_match().checkpoint()) ||
                             (request.has_restore_match() && !request.restore_match().checkpoint());
    const bool reaches_further = request.has_create_match() || uses_a_save || request.has_delete_save() ||
                                 request.has_export_save() || request.has_import_save() ||
                                 request.has_record_match() || (!named.empty() && named != grant.match);
    if (grant.match.empty() || !reaches_further) return {};
    return fmt::format(
        "this token is only for the match {}; it cannot use other matches or the server's saves and "
        "recordings",
        grant.match);
}

}  // namespace

bool may_join(const Sender& sender, const MatchOptions& match) {
    const Grant& grant = sender.grant;
    if (!grant.match.empty()) return match.key() == grant.match;
    if (match.guest) return grant.access == pb::ACCESS_ADMIN || match.guest == sender.account->number();
    return grant.access != pb::ACCESS_PLAYER || grant.plays_everywhere || match.name == default_match;
}

std::string named_match(const pb::Request& request) {
    // A request is of one kind, so at most one of these is not empty.
    return request.control().match() + request.save_match().match() + request.restore_match().match() +
           request.close_match().match() + request.record_match().match();
}

std::string check_permission(const Grant& grant, const Command& command, const World& world) {
    if (grant.access == pb::ACCESS_ADMIN) return {};
    const std::optional<UnitId> unit = ordered_unit(command);
    if (!unit)
        return "a player may only give its units the commands move, attack, stop, learn, cast, use_item and "
               "toggle";
    const auto found = world.glance(*unit);
    return found && found->owner == grant.player
               ? ""
               : fmt::format("player {} owns no unit {}", grant.player, *unit);
}

std::string check_target(Viewer viewer, const Command& command, const World& world) {
    UnitId target = 0;
    if (const auto* cast = std::get_if<command::Cast>(&command)) target = cast->target;
    if (const auto* use = std::get_if<command::UseItem>(&command)) target = use->target;
    if (const auto* attack = std::get_if<command::Attack>(&command)) target = attack->target;
    return !viewer || target == 0 || world.is_seen_by(target, viewer) ? "" : unknown_unit(target);
}

std::string check_permission(const Grant& grant, const pb::Request& request, bool opened_the_match) {
    if (std::string why = check_match(grant, request); !why.empty()) return why;
    if (grant.access == pb::ACCESS_ADMIN) return {};
    const bool has_commands = request.has_command() || count_commands(request.batch()) != 0;
    if (has_commands && grant.access != pb::ACCESS_PLAYER) return "an observer may only read";
    const auto allow_if = [](bool allowed) { return allowed ? "" : "only an admin may do that"; };
    const pb::Control& control = request.control();
    switch (request.kind_case()) {
        case pb::Request::kControl:
            return allow_if(opened_the_match ||
                            !(control.has_paused() || control.has_speed() || control.has_seek()));
        case pb::Request::kStep:
        case pb::Request::kCloseMatch: return allow_if(opened_the_match);
        case pb::Request::kBatch:
            return opened_the_match || request.batch().step() == 0 ? "" : "only an admin may step";
        case pb::Request::kCreateMatch:
            return request.create_match().has_replay() && request.create_match().record().empty()
                       ? ""
                       : "only an admin may create a match that is no replay";
        case pb::Request::KIND_NOT_SET:
        case pb::Request::kCommand:
        case pb::Request::kHello:
        case pb::Request::kSubscribe:
        case pb::Request::kRefilter:
        case pb::Request::kUnsubscribe:
        case pb::Request::kQuery:
        case pb::Request::kPing:
        case pb::Request::kListMatches: return {};
        default: return allow_if(false);
    }
}

}  // namespace aurasim

#pragma once

#include <memory>
#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/match/commands/account.hpp"
#include "server/match/match_options.hpp"
#include "server/runtime/server_limits.hpp"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The role that a client's token gives it.
struct Grant {
    pb::Access access = pb::ACCESS_ADMIN;
    int player = 0;                 ///< Only for ACCESS_PLAYER.
    std::string match{};            ///< The only match that it holds for; empty for all.
    bool plays_everywhere = false;  ///< Without this or a `match`, a player has only the default match.

    bool operator==(const Grant&) const = default;
};

/// A client, as far as its rights and its budgets go.
struct Sender {
    Grant grant;
    std::shared_ptr<Account>
        account{};  ///< Null only for a program that hosts the server, which is an admin.
};

/// Whether the sender may join that match, or know of it.
bool may_join(const Sender& sender, const MatchOptions& match);

/// On whose behalf a client's queries and subscriptions are answered.
inline Viewer viewer_of(const Grant& grant, const ServerLimits& limits) {
    return !limits.shows_unseen && grant.access == pb::ACCESS_PLAYER ? Viewer(grant.player) : std::nullopt;
}

/// Each returns why this role may not do that, or an empty string if it may.
///
/// The first lets a player's commands pass. `opened_the_match` says that the request is about a replay that
/// was opened with the client's own token. The second needs `world` as the command will find it, since a
/// unit's owner can change.
std::string check_permission(const Grant& grant, const pb::Request& request, bool opened_the_match);
std::string check_permission(const Grant& grant, const Command& command, const World& world);

/// Refuses a spell or an attack on a unit that the viewer does not see, in the same words as on one that does
/// not exist.
std::string check_target(Viewer viewer, const Command& command, const World& world);

/// The match that a request about matches names; empty if it names none.
std::string named_match(const pb::Request& request);

/// Unless the operator says otherwise, only clients that can send a batch of commands get room for one.
inline std::size_t longest_message(const ServerLimits& limit, pb::Access access) {
    if (access == pb::ACCESS_ADMIN) return limit.message_bytes.value_or(limits::admin_batch_bytes);
    return limit.message_bytes.value_or(access == pb::ACCESS_PLAYER ? limits::player_batch_bytes
                                                                    : limits::request_bytes);
}

}  // namespace aurasim

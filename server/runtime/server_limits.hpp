#pragma once

#include <optional>

#include "sim/base/limits.hpp"
#include "sim/base/tick.hpp"

namespace aurasim {

/// The limits that an operator can set; each is a flag of `serve`, and docs/limits.md lists them.
struct ServerLimits {
    std::size_t connections = 10'000;
    std::optional<std::size_t> message_bytes{};  ///< Unless it is set, the limit depends on the role.
    std::size_t batch_commands = 100'000;
    std::size_t queued_bytes = limits::queued_output_bytes;
    std::size_t pinned_bytes = 512 * limits::mebibyte;  ///< For all clients together; see Pin.
    double request_rate =
        200;  ///< Requests a second for each token of an observer or a player; 0 is no limit.
    double admin_request_rate = 0;
    double work_rate = 100;  ///< Milliseconds of counted work a second, for the commands of a player's token.
    double admin_work_rate = 0;
    double lag_seconds =
        5;  ///< A match is paused once its own ticks have put it this far behind; 0 is never.
    std::size_t summons = 1000;  ///< Units that one player's spells may have in a match, living or dead.
    double hello_seconds = 10;
    double idle_seconds = 600;          ///< Allowed with no request and no subscription.
    double stall_seconds = 30;          ///< Allowed with output waiting and none of it read.
    std::size_t units = limits::units;  ///< Clients cannot spawn past this many in a match.
    std::size_t matches = 1024;
    std::size_t guest_replays = 16;  ///< Matches that observers and players have opened.
    std::size_t saves = 64;
    Tick step_ticks = limits::step_ticks;
    Tick resume_ticks = 300;
    std::size_t view_work = 2'000'000;  ///< For all of a match's views; see View::work().
    bool shows_unseen = false;          ///< Players are told of units that they cannot see; see Viewer.
};

}  // namespace aurasim

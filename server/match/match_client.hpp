#pragma once

#include <string>

#include "aurasim/v1/protocol.pb.h"
#include "server/runtime/clock.hpp"
#include "server/runtime/metrics.hpp"
#include "server/wire/pb.hpp"

namespace aurasim {

/// Why the server closes a connection: what it counts, and the error that the client gets.
struct Drop {
    DropReason reason;
    pb::ErrorCode code;
    std::string message;
    std::uint32_t request_id = 0;  ///< The request that the error answers, if any.
};

/// All that a match knows of a client. Every call is made on the loop that the client lives on.
class MatchClient {
public:
    MatchClient() = default;
    MatchClient(const MatchClient&) = delete;
    MatchClient& operator=(const MatchClient&) = delete;
    virtual ~MatchClient() = default;

    /// Unique within the server.
    [[nodiscard]] virtual std::uint64_t number() const = 0;

    /// What its subscription costs in each tick; see View::work().
    [[nodiscard]] virtual std::size_t view_work() const = 0;

    /// The memory that dropping it would free; see Pin.
    [[nodiscard]] virtual std::size_t pinned_bytes() const = 0;

    /// Whether it lacks frames only because it has not had its turn.
    [[nodiscard]] virtual bool has_frames_to_encode() const = 0;

    /// A tick was simulated and published to the feed. The world has not advanced yet.
    virtual void on_tick() = 0;

    /// In place of on_tick(), when the match has no time left for its view. It then needs a new snapshot.
    virtual void on_tick_missed() = 0;

    /// A seek or a restore has replaced the world, so the client needs a new snapshot.
    virtual void on_world_replaced() = 0;
    virtual void on_status(const pb::MatchStatus& status) = 0;

    /// Asks for a turn, since there may be work to do.
    virtual void wake() = 0;

    /// Does the client's waiting work, and starts to write its output. It begins no new piece of work after
    /// `stop`.
    virtual void take_turn(Time stop) = 0;
    virtual void check_timeouts(Time now) = 0;

    /// These two close the connection: the first with an error, the second in good order.
    virtual void drop(const Drop& cause) = 0;
    virtual void say_goodbye(const std::string& reason) = 0;
};

}  // namespace aurasim

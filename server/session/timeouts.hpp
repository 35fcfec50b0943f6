#pragma once

#include <algorithm>
#include <optional>

#include "server/match/match_client.hpp"
#include "server/runtime/server_limits.hpp"
#include "server/session/response_writer.hpp"

namespace aurasim {

/// Decides when a client has been silent, or has left its output unread, for too long.
class Timeouts {
public:
    Timeouts(const ServerLimits& limits, Time now)
        : limits_(limits), last_request_(now), last_active_(now), last_progress_(now) {}

    void note_request(Time now) { last_request_ = last_active_ = now; }

    /// The client waits for an answer, and so is not idle.
    void note_busy(Time now) { last_active_ = now; }

    /// Only sets a flag, so that a write need not read the clock. The next check() takes the time.
    void note_write() { has_written_ = true; }

    /// Why the client must be dropped now, if it must.
    std::optional<Drop> check(Time now, const ResponseWriter& writer, bool awaits_hello);

    /// True a moment after the last request, and then again after each such moment.
    bool is_time_to_probe(Time now) {
        if (now - std::max(last_request_, last_probe_) < std::chrono::milliseconds(100)) return false;
        last_probe_ = now;
        return true;
    }

    /// A closing connection gets a short while to read its last messages.
    void begin_closing(Time now) { last_progress_ = now; }
    [[nodiscard]] bool closing_is_overdue(Time now) const {
        return now - last_progress_ > std::chrono::seconds(2);
    }

private:
    const ServerLimits& limits_;
    Time last_request_;
    Time last_active_;
    Time last_probe_;
    Time last_progress_;  // When output was last read, or none was waiting.
    bool has_written_ = false;
};

}  // namespace aurasim

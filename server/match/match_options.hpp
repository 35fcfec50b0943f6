#pragma once

#include <optional>
#include <string>

namespace aurasim {

struct MatchOptions {
    std::string name = "default";
    bool step = false;  ///< Ticks are played only when a client asks.
    double speed = 1;   ///< The speed that it was started with; `control` does not change this.
    unsigned threads = 1;
    bool held = false;  ///< It plays no tick until it is released, as when a server waits to be allocated.
    bool temporary = false;  ///< It closes with its last client, and has no journal.

    /// For a replay that an observer or a player has opened: the fingerprint of its token.
    std::optional<std::string> guest{};

    // These come from a journal, or from the match that it is a fork of.
    bool resumed = false;  ///< Clients may have seen another history.
    bool paused = false;
    std::optional<double> resumed_speed{};
};

/// Returns why a match cannot run at this speed, or an empty string if it can.
std::string validate_speed(double speed);

}  // namespace aurasim

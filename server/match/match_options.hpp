#pragma once

#include <string>

namespace aurasim {

struct MatchOptions {
    std::string name = "default";
    bool step = false;  ///< Ticks are played only when a client asks.
    double speed = 1;
    unsigned threads = 1;
    bool resumed = false;  ///< From a journal, so clients may have seen another history.
};

/// Returns why a match cannot run at this speed, or an empty string if it can.
std::string validate_speed(double speed);

}  // namespace aurasim

#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace aurasim {

/// A step of the simulation, counted from 0, or a number of them.
using Tick = std::uint32_t;

inline constexpr Tick never = std::numeric_limits<Tick>::max();
inline constexpr int frametime_ms = 100;
inline constexpr int ticks_per_second = 1000 / frametime_ms;

/// A unit's auras are derived once in this many ticks: by OpenRealm's rules, and by the retail rules.
inline constexpr Tick refresh_period = 20;
inline constexpr Tick retail_refresh_period = 5;

/// `start + delay`, or `never` if that does not fit a Tick.
constexpr Tick later(Tick start, std::uint64_t delay) {
    return static_cast<Tick>(std::min<std::uint64_t>(start + delay, never));
}

}  // namespace aurasim

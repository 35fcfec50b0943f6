#pragma once

#include "sim/model/values.hpp"

/// When a unit's turn comes. Units take turns by id, which spreads the work evenly over the ticks.
namespace aurasim {

/// Units are stored and hashed by this phase. By OpenRealm's rules, a unit is refreshed in the ticks that
/// have its phase.
constexpr std::uint32_t refresh_phase(std::uint32_t unit_or_tick) {
    return unit_or_tick % refresh_period;
}

constexpr bool is_due(UnitId unit, Tick period, Tick tick) {
    return unit % period == tick % period;
}

/// The ticks from `from` until something with this period is next due for the unit; 0 if it is due then.
constexpr Tick ticks_until_due(UnitId unit, Tick period, Tick from) {
    return static_cast<Tick>((std::uint64_t{unit % period} + period - from % period) % period);
}

}  // namespace aurasim

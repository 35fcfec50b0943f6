#pragma once

#include "sim/rules/definitions.hpp"
#include "sim/world/answers.hpp"
#include "sim/world/saved_state.hpp"

namespace aurasim {

/// The time of day at a tick, from the last setting. Exact, so dusk falls on the same tick after any
/// number of days.
TimeOfDay read_clock(const Constants& constants, const ClockSetting& setting, Tick tick);

}  // namespace aurasim

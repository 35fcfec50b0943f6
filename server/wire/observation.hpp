#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/unit_filter.hpp"
#include "sim/model/stats.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The bits of `flags` in observations. Tracks have the first two.
namespace unit_flag {
inline constexpr std::uint32_t hidden = 1, invisible = 2, dead = 4, invulnerable = 8, has_order = 16;
}

inline std::uint32_t stealth_flags(const UnitGlance& unit) {
    return (unit.hidden ? unit_flag::hidden : 0) | (unit.invisible ? unit_flag::invisible : 0);
}
std::uint32_t flags_of(const UnitObservation& unit);

/// The statuses that hosts and bots are told, with the bits that statuses.hpp gives them.
inline Statuses told_statuses(const UnitObservation& unit) {
    return unit.stats->statuses & (status::stunned | status::held | status::disarmed | status::immune);
}

/// The ids of the units that an observation holds, in ascending order.
std::vector<UnitId> observed_units(const World& world, const UnitFilter& filter, Viewer viewer);

void write_observation(const World& world, const UnitFilter& filter, Viewer viewer, pb::Observation& columns);

}  // namespace aurasim

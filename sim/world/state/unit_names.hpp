#pragma once

#include <fmt/format.h>

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// A unit as messages name it: "Footman (hfoo) #7".
inline std::string describe_unit(const WorldState& state, Slot slot) {
    const CachedStats& stats = state.stats(slot);
    return fmt::format("{} #{}",
                       name_and_id(stats.type == nullptr ? "" : stats.type->name, stats.loadout.type),
                       state.units.body(slot).id);
}

}  // namespace aurasim

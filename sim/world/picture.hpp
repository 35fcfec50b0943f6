#pragma once

#include <span>
#include <vector>

#include "sim/world/events.hpp"

namespace aurasim {

/// All that events tell: the units, buffs and effects at one moment, in no particular order.
struct Picture {
    std::vector<UnitSummary> units;
    std::vector<UnitBuff> buffs;
    std::vector<UnitEffect> effects;

    /// Takes back `events`, which must be the last ones that led to this picture.
    void undo(std::span<const Event> events);
};

}  // namespace aurasim

#pragma once

#include <memory>

#include "sim/world/world.hpp"

namespace aurasim {

/// A world's units, buffs and effects at the start of a tick. It never changes, so many clients can read one
/// copy, each at its own speed, while the match goes on.
struct SharedSnapshot {
    Tick tick = 0;
    std::shared_ptr<const Ruleset> rules;
    Picture picture;
};

}  // namespace aurasim

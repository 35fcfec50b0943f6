#pragma once

#include <optional>
#include <string>

#include "sim/world/world.hpp"

namespace aurasim {

struct Difference {
    Tick tick = 0;    ///< The last that was played.
    UnitId unit = 0;  ///< 0 when it is not a unit's.
    std::string field;
    std::string a;
    std::string b;
};

/// The first field in which two worlds between ticks differ: of the lowest unit, else of the world.
std::optional<Difference> compare_worlds(const World& a, const World& b);

/// The first thing in which two sets of rules differ, such as "ability AHad"; empty if none.
std::string first_difference(const Definitions& a, const Definitions& b);

}  // namespace aurasim

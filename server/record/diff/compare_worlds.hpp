#pragma once

#include <optional>
#include <string>

#include "sim/world/world.hpp"

namespace aurasim {

struct Difference {
    Tick tick = 0;    ///< The last tick that was played.
    UnitId unit = 0;  ///< 0 if the field belongs to the world.
    std::string field;
    std::string a;
    std::string b;
};

/// Compares two worlds between ticks. Returns the first differing field of the unit with the lowest id, or if
/// all units agree, of the world itself.
std::optional<Difference> compare_worlds(const World& a, const World& b);

/// The first thing in which two sets of rules differ, such as "ability AHad"; empty if none.
std::string first_difference(const Definitions& a, const Definitions& b);

}  // namespace aurasim

#pragma once

#include <compare>
#include <vector>

#include "sim/base/rawcode.hpp"

namespace aurasim {

struct OwnedAbility {
    Rawcode ability;
    int rank = 1;

    auto operator<=>(const OwnedAbility&) const = default;
};

/// What a unit is and what it owns.
struct Loadout {
    Rawcode type;
    bool scenery = false;
    int level = 1;
    std::vector<OwnedAbility> abilities{};  ///< Native, added and learned; sorted, each alias once.
    std::vector<Rawcode> items{};           ///< Sorted.

    auto operator<=>(const Loadout&) const = default;
};

}  // namespace aurasim

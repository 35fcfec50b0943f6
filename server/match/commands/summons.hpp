#pragma once

#include <map>
#include <span>
#include <vector>

#include "sim/world/world.hpp"

namespace aurasim {

/// The units that players' commands have summoned in one match, so that their number can be bounded.
class Summons {
public:
    void add(int player, std::span<const UnitId> units) {
        if (!units.empty()) units_[player].insert(units_[player].end(), units.begin(), units.end());
    }

    /// How many of that player's are still in the world, living or dead. It forgets the others.
    std::size_t count(int player, const World& world) {
        std::vector<UnitId>& units = units_[player];
        std::erase_if(units, [&](UnitId unit) { return !world.glance(unit); });
        return units.size();
    }

private:
    std::map<int, std::vector<UnitId>> units_;
};

}  // namespace aurasim

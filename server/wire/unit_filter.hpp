#pragma once

#include <optional>
#include <vector>

#include "aurasim/v1/command.pb.h"
#include "server/wire/events.hpp"

namespace aurasim {

/// Selects the units of a list or a subscription. A unit must pass every part that is given.
struct UnitFilter {
    std::optional<pb::Region> region;
    std::vector<int> owners;
    std::vector<UnitId> units;  ///< Sorted.

    [[nodiscard]] bool admits_all() const { return !region && owners.empty() && units.empty(); }

    [[nodiscard]] bool admits(const UnitSummary& unit) const {
        const double x = in_game_units(unit.at.x);
        const double y = in_game_units(unit.at.y);
        return (!region || (x >= region->min_x() && x <= region->max_x() && y >= region->min_y() &&
                            y <= region->max_y())) &&
               (owners.empty() || std::ranges::find(owners, unit.owner) != owners.end()) &&
               (units.empty() || std::ranges::binary_search(units, unit.unit));
    }

    /// Returns what is wrong with the filter, or an empty string.
    [[nodiscard]] std::string validate(const Ruleset& rules) const {
        if (region && !(region->min_x() <= region->max_x() && region->min_y() <= region->max_y())) {
            return "the region's min_x and min_y must be at most its max_x and max_y";
        }
        for (const int owner : owners) {
            if (owner < 0 || owner >= rules.switches().slots()) {
                return "there is no player " + std::to_string(owner);
            }
        }
        return {};
    }
};

}  // namespace aurasim

#pragma once

#include <algorithm>
#include <array>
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

    /// From any message with the fields `region`, `owners` and `units`.
    template <class Message>
    static UnitFilter from(const Message& message) {
        const auto sorted_set = [](const auto& values) {
            std::vector list(values.begin(), values.end());
            std::ranges::sort(list);
            list.erase(std::unique(list.begin(), list.end()), list.end());
            return list;
        };
        return {message.has_region() ? std::optional(message.region()) : std::nullopt,
                sorted_set(message.owners()), sorted_set(message.units())};
    }

    bool operator==(const UnitFilter& other) const {
        const auto corners = [](const std::optional<pb::Region>& area) {
            return area
                       ? std::optional(std::array{area->min_x(), area->min_y(), area->max_x(), area->max_y()})
                       : std::nullopt;
        };
        return corners(region) == corners(other.region) && owners == other.owners && units == other.units;
    }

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

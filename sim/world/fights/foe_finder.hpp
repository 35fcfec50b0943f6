#pragma once

#include "sim/world/state/world_state.hpp"

#include <functional>

namespace aurasim {

/// Finds the nearest unit that an attacker or a bouncing missile can strike.
///
/// It usually looks at each foe in range. In a crowd of attackers that would cost all pairs. So once its
/// searches have cost about as much as sorting the world would, it sorts the units into groups that any
/// search treats alike, and makes a k-d tree of each group.
///
/// While a finder lives, no unit may move or change.
class FoeFinder {
public:
    /// Where a search accepts a unit.
    struct Reach {
        std::int64_t least_squared = 0, most_squared = -1;
        int tier = 0;  ///< A unit of a lower tier comes first, however far away it is.
    };

    struct Search {
        Point from;
        Owners owners = 0;
        Distance widest = 0;  ///< No Reach goes further.
        /// It is only asked of present units, and may read no more than their stats, their nature and whether
        /// they are visible.
        std::function<Reach(const Body&)> reach_of;
        std::span<const UnitId> excluded{};  ///< Sorted.
    };

    explicit FoeFinder(WorldState& state) : state_(state) {}

    /// Of units that are equally near, the one with the lowest id.
    std::optional<NearbyUnit> nearest(const Search& search);

private:
    struct Best {
        std::tuple<int, std::int64_t, UnitId> key{std::numeric_limits<int>::max(), 0, 0};
        NearbyUnit unit;
    };

    struct Node {
        Point low, high;  ///< The corners of the box around its units.
        UnitId lowest_id = 0;
        std::uint32_t begin = 0, end = 0;
        std::uint32_t children = 0;  ///< The first of the two; 0 until it is split.
    };

    static void consider(const Search& search, const Reach& reach, const NearbyUnit& unit, Best& best);
    void build_trees();
    void add_node(std::uint32_t begin, std::uint32_t end);
    void split(std::uint32_t index);
    void visit(std::uint32_t index, const Search& search, const Reach& reach, Best& best);

    WorldState& state_;
    std::uint64_t scanned_ = 0;
    std::vector<NearbyUnit> units_;
    std::vector<Node> nodes_;  // It starts with the root of each group.
    std::uint32_t groups_ = 0;
};

}  // namespace aurasim

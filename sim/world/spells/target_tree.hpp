#pragma once

#include <array>
#include <functional>
#include <vector>

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The neediest is served first, and then the lowest id.
constexpr bool comes_first(const Target& a, const Target& b) {
    return a.need != b.need ? a.need > b.need : a.unit.id < b.unit.id;
}

/// Finds the neediest units in a circle, without looking at every unit in it.
///
/// It is a k-d tree of units that do not move. For each box, a search notes the neediest unit in it. A later
/// search skips a box that is out of range, or whose neediest unit is no better than those that it has found.
/// A box's note holds until a unit in it is marked as changed. Most boxes are never looked into, so a box is
/// split only when a search first enters it.
class TargetTree {
public:
    /// No unit in the box is needier than this. A need of 0 means that the box has no target.
    struct Note {
        Amount need;
        UnitId unit = 0;
        std::uint32_t noted_in_search = 0;  ///< Searches are numbered from 1.
    };

    struct Search {
        const SpellArea& area;
        Distance widest_edge = 0;
        std::size_t count = 0;  ///< At least 1.
        UnitId excluded = 0;
        std::function<Amount(Slot)> need;  ///< 0 for a unit that is no target.
        /// It starts empty. Searches may share it only if their `need` functions give the same answers.
        std::vector<Note>& notes;
        std::vector<Target>& found;  ///< It starts empty, and gets the targets in no order.
        std::uint64_t& work;         ///< As World::work() counts it.
    };

    explicit TargetTree(std::vector<NearbyUnit> units);

    void search(const Search& search);
    /// Voids the notes of the boxes that hold the unit. If its need grows, call this before the next search.
    void mark_changed(const NearbyUnit& unit);

private:
    /// A unit's x, y and id. The id lets a box be split even when its units stand on one spot.
    using Key = std::array<std::int64_t, 3>;
    static constexpr std::size_t by_x = 0, by_y = 1, by_id = 2;
    static constexpr std::uint32_t leaf_size = 16;

    /// Where a box is split.
    struct Cut {
        std::size_t axis = by_x;
        std::int64_t middle = 0;

        [[nodiscard]] bool leaves_in_first_child(const NearbyUnit& unit) const {
            return key_of(unit)[axis] <= middle;
        }
    };

    struct Box {
        Key low{}, high{};
        std::uint32_t begin = 0, end = 0;  ///< Its part of `units_`.
        std::uint32_t children = 0;        ///< The first of the two; 0 until it is split.
        std::uint32_t changed_after_search = 0;

        [[nodiscard]] bool is_leaf() const { return end - begin <= leaf_size; }
        [[nodiscard]] Cut cut() const;
    };

    static Key key_of(const NearbyUnit& unit) { return {unit.at.x, unit.at.y, unit.id}; }
    [[nodiscard]] std::span<NearbyUnit> units_of(const Box& box);
    void add_box(std::uint32_t begin, std::uint32_t end);
    void split(std::uint32_t index);

    /// The box's note. If that is missing or void, it gives the greatest need, so that a search enters the
    /// box.
    [[nodiscard]] Target best_possible_in(std::uint32_t index, const Search& search) const;
    void visit(std::uint32_t index, const Search& search);
    // These two return what to note for the box.
    Target visit_children(std::uint32_t index, const Search& search);
    Target visit_units(std::uint32_t index, const Search& search);

    std::vector<NearbyUnit> units_;
    std::vector<Box> boxes_;
    std::uint32_t searches_ = 0;
};

}  // namespace aurasim

#pragma once

#include <limits>
#include <span>
#include <vector>

#include "sim/base/append_buffer.hpp"
#include "sim/model/alliances.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// Says roughly where the living units and the corpses are, so that a spell or a pulse need not look at them
/// all.
///
/// Keeping it exact would cost something for every walker in every tick, even in a world without spells. So
/// it is a snapshot, built when it is first needed. A search looks further by the distance that any unit can
/// have walked since, and the caller checks the true positions. Units that appear somewhere without walking
/// are added one by one. Searches grow costlier as the snapshot ages. When they have wasted as much as
/// building costs, it is dropped.
///
/// The entries lie in one array, sorted by cell. Cells are hashed into a table, because the world is mostly
/// empty.
class UnitGrid {
public:
    struct Entry {
        Point at;
        Slot slot;
        Owners owner = 0;  ///< Its owner's bit.
    };

    [[nodiscard]] bool is_built() const { return is_built_; }

    void build(std::span<const Entry> units, Tick moves, Amount longest_step);
    /// Call when some walker's step for each tick has become this long.
    void note_step(Amount step) { longest_step_ = std::max(longest_step_, step); }
    /// Call when a unit is spawned, revived, placed or given to another player.
    void note_arrival(Entry unit) {
        if (is_built_) add(unit);
    }

    /// Adds to `slots` every unit of `owners` that may be within `radius` of `centre` after that many moves.
    /// It may add one twice, or a free slot. Returns how many entries it read.
    std::size_t search(Point centre, Distance radius, Owners owners, Tick moves, AppendBuffer<Slot>& slots);
    /// Tells it how many of those slots turned out to be of no use.
    void count_misses(std::size_t misses);

private:
    static constexpr unsigned cell_shift = 19;  // A cell is about 524 game units wide.
    static constexpr std::uint32_t end_of_chain = std::numeric_limits<std::uint32_t>::max();

    struct Cell {
        std::uint32_t first = 0;  ///< Its entries end where those of the next cell begin.
        std::uint32_t last_added = end_of_chain;
        Owners owners =
            0;  ///< Of all its entries, so that a search for foes can pass over a cell of friends.
    };
    struct AddedEntry {
        Entry entry;
        std::uint32_t previous = end_of_chain;
    };

    [[nodiscard]] std::size_t cell_count() const { return cells_.size() - 1; }
    [[nodiscard]] std::size_t cell_of(Distance column, Distance row) const;
    [[nodiscard]] std::size_t cell_at(Point at) const {
        return cell_of(at.x >> cell_shift, at.y >> cell_shift);
    }
    void add(Entry unit);

    bool is_built_ = false;
    Tick built_at_ = 0;
    Amount longest_step_;     // Of any walker since then.
    std::size_t wasted_ = 0;  // In entries that were read and passed over.
    std::vector<Cell> cells_;
    std::vector<Entry> entries_;
    std::vector<AddedEntry> added_;
};

}  // namespace aurasim

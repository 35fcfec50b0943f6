#pragma once

#include <bit>

#include "sim/base/prefetch.hpp"
#include "sim/model/alliances.hpp"
#include "sim/world/grid/cells.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// The emitters that are listed in one cell.
///
/// The list is stored as five columns, so that SIMD can test the masks of eight emitters at once and load
/// only the first three columns. It is sorted by aura, owner and provider. Emitters with the same aura and
/// owner form a run. They have the same mask and amounts, and a tie goes to the lowest provider, so a scan
/// tests the mask once for a run and stops at its first emitter in range.
class CellList {
public:
    static constexpr std::uint32_t columns = 5;
    static constexpr std::uint32_t words_per_cache_line = 16;

    /// SIMD may read this many words past the end of any column.
    static constexpr std::uint32_t overrun = 2 * words_per_cache_line;

    CellList() = default;
    CellList(const std::uint32_t* words, std::uint32_t size) : words_(words), size_(size) {}

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const EmitterId* emitters() const { return words_; }

    /// Each emitter's audience_of().
    [[nodiscard]] const Owners* audiences() const { return column(1); }

    /// The bits of each emitter's NatureFilter.
    [[nodiscard]] const Nature* filters() const { return column(2); }

    /// Each emitter's aura and owner as one number. It is equal within a run, and ascending.
    [[nodiscard]] const std::uint32_t* run_keys() const { return column(3); }

    /// How many emitters are left in the run, counting this one.
    [[nodiscard]] const std::uint32_t* run_lengths() const { return column(4); }

    /// Prefetches the first three columns of a list of the usual length.
    void prefetch_masks() const {
        for (std::size_t line = 0; line < 3; ++line) prefetch(words_ + line * words_per_cache_line);
    }

private:
    [[nodiscard]] const std::uint32_t* column(std::size_t number) const { return words_ + number * size_; }

    const std::uint32_t* words_ = nullptr;
    std::uint32_t size_ = 0;
};

/// The cells of an AuraGrid, and their lists.
///
/// Each level of the grid has a square table of cells that wraps around, so far-apart cells may share an
/// entry. That only adds emitters which fail the range test. In return the table's size follows the number of
/// emitters, however far apart they are.
class CellLists {
public:
    using CellId = std::uint32_t;

    struct Cell {
        ListRef list;
        Tick changes_until = 0;     ///< The last tick at which one of its emitters changed or will fade.
        std::uint32_t walkers = 0;  ///< How many of its emitters are walking.

        /// Whether any emitter has walked or changed from `tick` on. One comparison tests both.
        [[nodiscard]] bool changed_since(Tick tick) const {
            return (std::uint64_t{walkers} << 32U | changes_until) >= tick;
        }
    };

    /// The table of one level.
    struct Table {
        unsigned level = 0;
        unsigned side_bits = 0;
        CellId first_cell = 0;

        [[nodiscard]] CellId cell(std::uint32_t column, std::uint32_t row) const {
            const std::uint32_t mask = (1U << side_bits) - 1;
            return first_cell + ((row & mask) << side_bits | (column & mask));
        }
    };

    /// Reads one table. It is small enough to stay in registers through a loop. Its cell ids count from the
    /// start of that table.
    class View {
    public:
        View(const Cell* cells, const std::uint32_t* words, const Table& table)
            : cells_(cells + table.first_cell),
              words_(words),
              shift_(grid::shift(table.level)),
              side_bits_(table.side_bits) {}

        [[nodiscard]] CellId cell_at(Point at) const { return wrapped(at.y) << side_bits_ | wrapped(at.x); }

        /// cell_at() for many places.
        void cells_at(std::span<const Point> places, CellId* ids) const {
            // The copy shows the compiler that writing `ids` cannot change it, so the loop is vectorised.
            const View view = *this;
            for (std::size_t index = 0; index < places.size(); ++index) {
                ids[index] = view.cell_at(places[index]);
            }
        }

        const Cell& operator[](CellId id) const { return cells_[id]; }
        [[nodiscard]] CellList list(CellId id) const {
            return {words_ + cells_[id].list.offset, cells_[id].list.size / CellList::columns};
        }

    private:
        [[nodiscard]] std::uint32_t wrapped(std::int32_t coordinate) const {
            return (static_cast<std::uint32_t>(coordinate) + std::uint32_t{grid::offset}) >> shift_ &
                   ((1U << side_bits_) - 1);
        }

        const Cell* cells_;
        const std::uint32_t* words_;
        unsigned shift_;
        unsigned side_bits_;
    };

    /// One row of a CellList.
    struct Entry {
        EmitterId emitter = 0;
        Owners audience = 0;
        Nature filter = 0;
        std::uint32_t run_key = 0;
    };

    /// The tables in use, finest first.
    [[nodiscard]] std::span<const Table> tables() const { return in_use_; }
    [[nodiscard]] View view(const Table& table) const { return {cells_.data(), words_[{}].data(), table}; }

    [[nodiscard]] CellId cell(std::uint32_t column, std::uint32_t row, unsigned level) const {
        return tables_[level].cell(column, row);
    }
    Cell& operator[](CellId id) { return cells_[id]; }
    const Cell& operator[](CellId id) const { return cells_[id]; }
    [[nodiscard]] CellList list(CellId id) const {
        return {words_[cells_[id].list].data(), cells_[id].list.size / CellList::columns};
    }

    /// Grows a level's table if it is too small for that many emitters. Growing empties every cell of every
    /// level, and returns true.
    bool make_room(unsigned level, std::size_t emitters);

    /// Replaces a cell's list. `entries` must be sorted.
    void assign(CellId id, std::span<const Entry> entries);

private:
    std::array<Table, grid::levels> tables_{};
    std::vector<Table> in_use_;
    LargeArray<Cell> cells_;

    // The smallest block is a cache line, so every list starts on one.
    ListPool<std::uint32_t, CellList::words_per_cache_line, CellList::overrun> words_;
};

}  // namespace aurasim

#pragma once

#include <bit>

#include "sim/world/store/alliances.hpp"
#include "sim/world/store/grid.hpp"
#include "sim/world/store/unit.hpp"

namespace aurasim {

/// The emitters of one cell, in columns, so that SIMD can sift them and reads only the first three.
///
/// They are sorted by aura, owner and provider. Those with the same aura and owner are a run: the mask is
/// tested once for it, and the first that reaches beats the rest, however many.
class Listing {
public:
    static constexpr std::uint32_t columns = 5;
    static constexpr std::uint32_t words_in_line = 16;

    /// This many words past the end of any column can be read.
    static constexpr std::uint32_t overrun = 2 * words_in_line;

    Listing(const std::uint32_t* words, std::uint32_t size) : words_(words), size_(size) {}

    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] const EmitterId* emitters() const { return words_; }
    [[nodiscard]] const Owners* audiences() const { return column(1); }

    /// The bits of each one's NatureFilter.
    [[nodiscard]] const Nature* filters() const { return column(2); }

    /// Equal within a run, and ascending.
    [[nodiscard]] const std::uint32_t* keys() const { return column(3); }

    /// How many are left of the run, with this one.
    [[nodiscard]] const std::uint32_t* runs() const { return column(4); }

    void prefetch_for_sifting() const {
        for (std::size_t line = 0; line < 3; ++line) prefetch(words_ + line * words_in_line);
    }

private:
    [[nodiscard]] const std::uint32_t* column(std::size_t number) const { return words_ + number * size_; }

    const std::uint32_t* words_;
    std::uint32_t size_;
};

/// The cells of the grid and their lists. Each level's table wraps around, so its size follows the number of
/// emitters and not how far apart they are.
class CellLists {
public:
    using CellId = std::uint32_t;

    struct Cell {
        ListRef list;
        Tick restless_until = 0;    ///< The last tick at which one of its emitters changes.
        std::uint32_t walkers = 0;  ///< How many of them are walking.

        [[nodiscard]] bool restless_since(Tick tick) const {
            return (std::uint64_t{walkers} << 32U | restless_until) >= tick;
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

    /// All that finding a point's cell in one table takes, small enough to stay in registers.
    class View {
    public:
        View(const Cell* cells, const std::uint32_t* words, const Table& table)
            : cells_(cells + table.first_cell),
              words_(words),
              shift_(grid::shift(table.level)),
              side_bits_(table.side_bits) {}

        [[nodiscard]] CellId cell_at(Point at) const { return wrapped(at.y) << side_bits_ | wrapped(at.x); }

        /// The same for many, which compilers do several at a time.
        void locate(std::span<const Point> places, CellId* ids) const {
            const View view = *this;
            for (std::size_t index = 0; index < places.size(); ++index) {
                ids[index] = view.cell_at(places[index]);
            }
        }

        const Cell& operator[](CellId id) const { return cells_[id]; }
        [[nodiscard]] Listing listing(CellId id) const {
            return {words_ + cells_[id].list.offset, cells_[id].list.size / Listing::columns};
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

    struct Entry {
        EmitterId emitter = 0;
        Owners audience = 0;
        Nature filter = 0;
        std::uint32_t key = 0;
    };

    /// The tables in use, finest first.
    [[nodiscard]] std::span<const Table> tables() const { return in_use_; }
    [[nodiscard]] View view(const Table& table) const { return {cells_.data(), words_[{}].data(), table}; }

    [[nodiscard]] CellId cell(std::uint32_t column, std::uint32_t row, unsigned level) const {
        return tables_[level].cell(column, row);
    }
    Cell& operator[](CellId id) { return cells_[id]; }
    const Cell& operator[](CellId id) const { return cells_[id]; }
    [[nodiscard]] Listing listing(CellId id) const {
        return {words_[cells_[id].list].data(), cells_[id].list.size / Listing::columns};
    }

    /// True if the level had to grow for that many emitters, which empties every cell.
    bool make_room(unsigned level, std::size_t emitters);

    /// `entries` are sorted.
    void assign(CellId id, std::span<const Entry> entries);

private:
    std::array<Table, grid::levels> tables_{};
    std::vector<Table> in_use_;
    LargeArray<Cell> cells_;
    ListPool<std::uint32_t, Listing::words_in_line, Listing::overrun> words_;  // Each list starts a line.
};

}  // namespace aurasim

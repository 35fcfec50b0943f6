#include "sim/world/grid/unit_grid.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/base/index_filter.hpp"
#include "sim/base/prefetch.hpp"

namespace aurasim {
namespace {

// What things cost, against reading one entry.
constexpr std::size_t cost_of_a_miss = 10;
constexpr std::size_t cost_of_building_an_entry = 4;

constexpr std::size_t prefetched_row_bytes = 512;

}  // namespace

std::size_t UnitGrid::cell_of(Distance column, Distance row) const {
    // The cells of a row stay side by side, and the golden ratio spreads the rows evenly.
    const std::size_t stride = cell_count() * 618 / 1000 | 1U;
    return (static_cast<std::size_t>(row) * stride + static_cast<std::size_t>(column)) & (cell_count() - 1);
}

void UnitGrid::build(std::span<const Entry> units, Tick moves, Amount longest_step) {
    longest_step_ = longest_step;
    is_built_ = true;
    built_at_ = moves;
    wasted_ = 0;
    added_.clear();
    cells_.assign(std::bit_ceil(units.size() / 2 + 16) + 1, {});
    entries_.resize(units.size());

    // A counting sort. Each cell first holds its end, and is filled backwards from there.
    for (const Entry& unit : units) {
        Cell& cell = cells_[cell_at(unit.at)];
        ++cell.first;
        cell.owners |= unit.owner;
    }
    std::uint32_t end = 0;
    for (Cell& cell : cells_) cell.first = end += cell.first;
    for (const Entry& unit : units) entries_[--cells_[cell_at(unit.at)].first] = unit;
}

void UnitGrid::add(Entry unit) {
    Cell& cell = cells_[cell_at(unit.at)];
    cell.owners |= unit.owner;
    added_.push_back({unit, std::exchange(cell.last_added, static_cast<std::uint32_t>(added_.size()))});
    if (added_.size() > cell_count()) is_built_ = false;
}

[[gnu::flatten]] std::size_t UnitGrid::search(Point centre, Distance radius, Owners owners, Tick moves,
                                              AppendBuffer<Slot>& slots) {
    std::size_t read = 0;
    constexpr Distance rounding = 4;
    const Distance walked = to_distance(Amount::whole(moves - built_at_) * longest_step_) + rounding;
    radius = std::min(radius + walked, widest_radius);
    const auto test = [&](std::span<const Entry> entries) {
        // Each is written, and kept only if it is in range, which needs no branch.
        Slot* const out = slots.room_for(entries.size());
        std::size_t kept = 0;
        for (const Entry& entry : entries) {
            out[kept] = entry.slot;
            kept += one_if(distance_squared(centre, entry.at) <= radius * radius) &
                    one_if((entry.owner & owners) != 0);
        }
        slots.keep(kept);
        wasted_ += entries.size() - kept;
        read += entries.size();
    };
    const Distance first_column = (centre.x - radius) >> cell_shift;
    const Distance last_column = (centre.x + radius) >> cell_shift;
    const Distance first_row = (centre.y - radius) >> cell_shift;
    const Distance last_row = (centre.y + radius) >> cell_shift;
    if (std::cmp_greater_equal((last_column - first_column + 1) * (last_row - first_row + 1), cell_count())) {
        test(entries_);
        for (const AddedEntry& added : added_) test({&added.entry, 1});
        return read;
    }
    // Each row lies elsewhere in memory. Loading them all first lets their cache misses overlap.
    for (Distance row = first_row; row <= last_row; ++row) {
        const Entry* entries = entries_.data() + cells_[cell_of(first_column, row)].first;
        prefetch_bytes(entries, prefetched_row_bytes);
    }
    for (Distance row = first_row; row <= last_row; ++row) {
        for (Distance column = first_column; column <= last_column; ++column) {
            const std::size_t cell = cell_of(column, row);
            ++wasted_;
            if ((cells_[cell].owners & owners) == 0) continue;
            test({entries_.data() + cells_[cell].first, entries_.data() + cells_[cell + 1].first});
            for (std::uint32_t at = cells_[cell].last_added; at != end_of_chain; at = added_[at].previous) {
                test({&added_[at].entry, 1});
            }
        }
    }
    return read;
}

void UnitGrid::count_misses(std::size_t misses) {
    wasted_ += misses * cost_of_a_miss;
    if (wasted_ > cost_of_building_an_entry * (entries_.size() + cell_count())) is_built_ = false;
}

}  // namespace aurasim

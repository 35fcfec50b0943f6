#include "sim/world/grid/cell_lists.hpp"

namespace aurasim {

bool CellLists::make_room(unsigned level, std::size_t emitters) {
    constexpr std::size_t cells_per_emitter = 4;
    constexpr unsigned min_side_bits = 3;  // A box must not wrap onto itself.
    const unsigned max_side_bits = 31 - grid::shift(level);
    Table& grown = tables_[level];
    const bool crowded = emitters * cells_per_emitter > std::size_t{1} << (2 * grown.side_bits);
    if (!crowded || (grown.side_bits != 0 && grown.side_bits >= max_side_bits)) return false;

    grown.level = level;
    grown.side_bits = std::max(min_side_bits, grown.side_bits + 1);
    in_use_.clear();
    CellId count = 0;
    for (Table& table : tables_) {
        if (table.side_bits == 0) continue;
        table.first_cell = count;
        count += 1U << (2 * table.side_bits);
        in_use_.push_back(table);
    }
    cells_.assign(count, {});
    words_ = {};
    return true;
}

void CellLists::assign(CellId id, std::span<const Entry> entries) {
    const std::size_t size = entries.size();
    const std::span<std::uint32_t> words = words_.resize(cells_[id].list, CellList::columns * size);
    std::uint32_t run = 0;
    std::uint32_t run_key = 0;
    for (std::size_t index = size; index-- > 0;) {
        const Entry entry = entries[index];
        run = 1 + (entry.run_key == run_key ? run : 0);
        run_key = entry.run_key;
        words[index] = entry.emitter;
        words[size + index] = entry.audience;
        words[2 * size + index] = entry.filter;
        words[3 * size + index] = entry.run_key;
        words[4 * size + index] = run;
    }
}

}  // namespace aurasim

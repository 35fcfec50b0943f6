#pragma once

#include "sim/world/grid/cell_lists.hpp"
#include "sim/world/grid/emitter_circle.hpp"

namespace aurasim {

/// Collects changes to the cells' lists, and makes them all at once.
///
/// A list is sorted and stored in columns, so any change rewrites it. A crowded cell may get thousands of
/// changes in one tick. Sorting the changes by cell lets each list be rewritten once, in a single merge.
class CellListEditor {
public:
    void add(CellLists::CellId cell, const CellLists::Entry& entry, UnitId provider) {
        edits_.push_back({cell, true, provider, entry});
    }
    void remove(CellLists::CellId cell, EmitterId emitter) {
        edits_.push_back({cell, false, 0, {.emitter = emitter}});
    }

    /// Makes the changes and forgets them. `circles` is indexed by emitter. Returns how many entries it
    /// sorted or wrote.
    std::size_t apply(CellLists& cells, std::span<const EmitterCircle> circles);

private:
    /// A removal has no run key and no provider, so it sorts before the additions to its cell.
    struct Edit {
        CellLists::CellId cell = 0;
        bool adds = false;
        UnitId provider = 0;
        CellLists::Entry entry;
    };

    void rewrite_list(CellLists& cells, std::span<const Edit> edits, std::span<const EmitterCircle> circles);

    std::vector<Edit> edits_;
    std::vector<bool> is_removed_;  // By emitter, while one list is rewritten.
    std::vector<CellLists::Entry> merged_;
};

}  // namespace aurasim

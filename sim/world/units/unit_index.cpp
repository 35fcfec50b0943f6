#include "sim/world/units/unit_index.hpp"

#include <utility>

namespace aurasim {

void UnitIndex::insert(UnitId id, Slot slot) {
    if (++size_ * 2 > entries_.size()) {
        const LargeArray<Entry> old = std::exchange(entries_, LargeArray<Entry>(entries_.size() * 2));
        --shift_;
        for (const Entry& entry : old) {
            if (entry.id != 0) entries_[probe(entry.id)] = entry;
        }
    }
    entries_[probe(id)] = {id, slot};
}

void UnitIndex::erase(UnitId id) {
    // Entries that probed past this one move back into the hole, so the table needs no tombstones.
    std::size_t hole = probe(id);
    for (std::size_t next = (hole + 1) & mask(); entries_[next].id != 0; next = (next + 1) & mask()) {
        if (((next - home(entries_[next].id)) & mask()) < ((next - hole) & mask())) continue;
        entries_[hole] = entries_[next];
        hole = next;
    }
    entries_[hole] = {};
    --size_;
}

}  // namespace aurasim

#pragma once

#include <optional>

#include "sim/base/prefetch.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// A hash table from unit id to slot. It uses open addressing in one flat array, so a lookup is one cache
/// miss, which a batch of commands can prefetch, and adding and removing units allocates nothing.
class UnitIndex {
public:
    [[nodiscard]] std::optional<Slot> find(UnitId id) const {
        const Entry& entry = entries_[probe(id)];
        return entry.id == 0 ? std::nullopt : std::optional(entry.slot);
    }
    void prefetch_entry(UnitId id) const { prefetch(&entries_[home(id)]); }

    /// insert() takes only a new id, and erase() only a known one.
    void insert(UnitId id, Slot slot);
    void erase(UnitId id);

    [[nodiscard]] std::size_t size() const { return size_; }

private:
    struct Entry {
        UnitId id = 0;
        Slot slot;
    };

    [[nodiscard]] std::size_t mask() const { return entries_.size() - 1; }
    [[nodiscard]] std::size_t home(UnitId id) const { return (id * 0x9E37'79B9'7F4A'7C15ULL) >> shift_; }
    [[nodiscard]] std::size_t probe(UnitId id) const {
        std::size_t at = home(id);
        while (entries_[at].id != id && entries_[at].id != 0) at = (at + 1) & mask();
        return at;
    }

    LargeArray<Entry> entries_ = LargeArray<Entry>(16);
    unsigned shift_ = 60;
    std::size_t size_ = 0;
};

}  // namespace aurasim

#pragma once

#include "sim/world/auras/aura_differ.hpp"
#include "sim/world/auras/dirty_check.hpp"

namespace aurasim {

/// The part of a refresh that runs on worker threads. It takes units a block at a time, drops those for which
/// nothing has changed, finds the auras of the rest, and passes the differences to an AuraDiffer.
///
/// Each pass over a block prefetches what a later pass will read, so that the cache misses of a block
/// overlap.
class BlockRefresher {
public:
    BlockRefresher(WorldState& state, RefreshScratch& scratch)
        : state_(state), dirty_check_(state), differ_(state, scratch), work_(scratch.work) {}

    /// Refreshes the units from `begin` up to `end` in a bucket that is due. It leaves out the fresh ones.
    void refresh_due(std::uint32_t phase, std::size_t begin, std::size_t end);

    /// Refreshes units that were spawned or revived in this tick.
    void refresh_fresh(std::span<const Slot> slots);

private:
    static constexpr std::size_t block_size = RefreshBlock::capacity;

    template <class BodyAt>
    void find_places(std::size_t count, BodyAt body_at);
    void prefetch_block(std::span<const Body> coming) const;
    [[nodiscard]] BlockFilter find_dirty(std::span<const Body> bodies) const;
    void refresh_block(std::size_t count);
    template <bool AurasLinger>
    BlockFilter find_changed(std::size_t count);
    void read_blight(std::size_t unit);

    WorldState& state_;
    DirtyCheck dirty_check_;
    AuraDiffer differ_;
    std::uint64_t& work_;
    RefreshBlock block_;
    BatchAuraQuery& query_ = BatchAuraQuery::of_this_thread();
};

}  // namespace aurasim

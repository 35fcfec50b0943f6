#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Loads what coming commands will touch, so that their cache misses overlap.
///
/// Commands name units at random, and each record says where the next one lies. So there are three stages,
/// each a block of commands ahead of the next: the entry in the id index, the unit's own records, and the
/// records that those point to.
class CommandPrefetcher {
public:
    CommandPrefetcher(const WorldState& state, std::span<const Command> commands)
        : state_(state), commands_(commands), count_(commands.size()) {}

    /// For only the commands at `indexes`.
    CommandPrefetcher(const WorldState& state, std::span<const Command> commands,
                      std::span<const std::size_t> indexes)
        : state_(state), commands_(commands), indexes_(indexes), count_(indexes.size()) {}

    /// Call before each command, with the number of commands before it.
    void before(std::size_t position) {
        constexpr std::size_t fits_the_cache = 20'000;
        if (position % block_size == 0 && state_.units.size() > fits_the_cache)
            advance(position / block_size);
    }

private:
    static constexpr std::size_t block_size = 16;

    void advance(std::size_t block);
    void prefetch_index(std::size_t block);
    void prefetch_units();
    void prefetch_linked_records() const;

    const WorldState& state_;
    std::span<const Command> commands_;
    std::span<const std::size_t> indexes_;
    std::size_t count_;

    // What the first stage leaves for the second.
    std::array<const Command*, block_size> named_{};
    std::array<UnitId, block_size> ids_{};
    std::size_t named_count_ = 0;

    // What the second leaves for the third: the units whose commands reach past their own records.
    std::array<Slot, block_size> slots_;
    std::array<bool, block_size> removes_{};
    std::size_t slot_count_ = 0;
};

}  // namespace aurasim

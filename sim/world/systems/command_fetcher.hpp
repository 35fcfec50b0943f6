#pragma once

#include "sim/world/systems/core.hpp"

namespace aurasim {

/// Fetches what blocks of commands will touch, in three steps, since each record says where the next lies.
class CommandFetcher {
public:
    CommandFetcher(const Core& core, std::span<const Command> commands)
        : core_(core), commands_(commands), count_(commands.size()) {}

    /// For only those at `indexes`.
    CommandFetcher(const Core& core, std::span<const Command> commands, std::span<const std::size_t> indexes)
        : core_(core), commands_(commands), indexes_(indexes), count_(indexes.size()) {}

    /// Call before each command, with how many came before it.
    void before(std::size_t place) {
        constexpr std::size_t fits_the_cache = 20'000;
        if (place % block_size == 0 && core_.units.size() > fits_the_cache) {
            fetch_ahead_of(place / block_size);
        }
    }

private:
    static constexpr std::size_t block_size = 16;

    void fetch_ahead_of(std::size_t block);
    void fetch_index(std::size_t block);
    void fetch_units();
    void fetch_parts() const;

    const Core& core_;
    std::span<const Command> commands_;
    std::span<const std::size_t> indexes_;
    std::size_t count_;

    // What each step leaves for the next.
    std::array<const Command*, block_size> named_{};
    std::array<UnitId, block_size> ids_{};
    std::size_t named_count_ = 0;
    std::array<Slot, block_size> slots_;  // Of the commands that reach past the unit's own records.
    std::array<bool, block_size> removes_{};
    std::size_t slot_count_ = 0;
};

}  // namespace aurasim

#pragma once

#include <unordered_set>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Makes one client's `tracks`: the places, life and mana that changed since they were last sent. Events do
/// not carry these, so it remembers what it sent and compares.
class Tracker {
public:
    /// Call it with each tick's events. A unit that was removed and came back under the same id is then sent
    /// in full.
    void note_removals(std::span<const Event> events);

    /// Writes what has changed in these units, whose ids must be in ascending order.
    void write_changes(const World& world, std::span<const UnitId> units, pb::Tracks& tracks);

    [[nodiscard]] std::size_t memory_bytes() const { return sent_.capacity() * sizeof(SentState); }

private:
    struct SentState {
        UnitId unit = 0;
        Point at;
        std::array<Amount, 4> pools;
        std::uint32_t flags = 0;
        std::vector<AuraId> provides;
    };

    std::vector<SentState> sent_;  // By ascending id.
    std::unordered_set<UnitId> removed_;
};

}  // namespace aurasim

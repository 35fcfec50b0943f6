#pragma once

#include <unordered_set>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Tells one client the positions, life and mana that changed since it last did.
class Tracker {
public:
    /// A unit that the client hears of anew is told in full, even if its id is known.
    void note_removals(std::span<const Event> events);

    /// `units` are ascending.
    void write_changes(const World& world, std::span<const UnitId> units, pb::Tracks& tracks);

private:
    struct SentState {
        UnitId unit = 0;
        Point at;
        std::array<Amount, 4> pools;
        std::uint32_t flags = 0;
        std::vector<AuraId> provides;
    };

    std::vector<SentState> sent_;  // Ascending.
    std::unordered_set<UnitId> removed_;
};

}  // namespace aurasim

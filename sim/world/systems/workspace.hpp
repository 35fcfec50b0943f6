#pragma once

#include "sim/world/systems/reach.hpp"
#include "sim/world/systems/workers.hpp"

namespace aurasim {

/// A unit and its id, for lists that must be handled in the order of ids.
struct NamedSlot {
    UnitId id = 0;
    Slot slot;

    auto operator<=>(const NamedSlot&) const = default;
};

/// A refresh that found something to change.
struct Revision {
    NamedSlot unit;
    std::uint32_t share = 0;
    ListRef auras;  ///< Within that share's `held`.
    bool on_blight = false;
    bool contested = false;
    bool forced = false;  ///< Its pools or its effects need work whatever its auras are.
};

/// A live aura that a walker's speed hangs on, whether or not it reaches.
struct Look {
    EmitterId emitter = 0;
    Distance reach = 0;
    bool reaches = false;
};

struct SpeedChange {
    WalkId walk = 0;
    Amount step;
};

/// What one thread needs and finds while the world is only read. Aligned so that threads share no line.
struct alignas(64) Share {
    Reaching reaching;
    std::vector<Look> looks;
    std::vector<std::uint32_t> candidates;
    std::vector<HeldAura> held;
    std::vector<Revision> revisions;
    std::vector<SpeedChange> speed_changes;
    std::vector<Slot> arrivals;
};

/// Threads and buffers for a tick. They hold nothing between ticks but their capacity.
struct Workspace {
    explicit Workspace(unsigned threads) : shares(threads), workers(threads) {}

    std::vector<Share> shares;
    std::vector<Revision> revisions;
    std::vector<ShownEffect> effects;
    std::vector<NamedSlot> watched;
    Workers workers;
};

/// A tick that spawned a whole army must not leave its buffers behind for good.
template <class Item>
void release_if_huge(std::vector<Item>& buffer, const Core& core) {
    constexpr std::size_t always_kept = 100'000;
    if (buffer.size() > std::max(always_kept, core.units.size() / 2)) buffer = std::vector<Item>();
}

}  // namespace aurasim

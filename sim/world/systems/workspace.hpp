#pragma once

#include "sim/world/systems/survey.hpp"
#include "sim/world/systems/tally.hpp"
#include "sim/world/systems/workers.hpp"

namespace aurasim {

/// A unit and its id, for lists that must be handled in the order of ids.
struct NamedSlot {
    UnitId id = 0;
    Slot slot;

    auto operator<=>(const NamedSlot&) const = default;
};

/// An aura that begins or ceases to lead its group on a unit.
struct Shift {
    AuraId aura = 0;
    unsigned begins = 0;
};

/// What is left of a unit's refresh for one thread to do, in the order of ids.
struct Revision {
    NamedSlot unit;
    ListRef shifts;  ///< By aura, within its share's `shifts`.
    unsigned changes = 0;
    std::uint32_t share = 0;
};

/// Auras that a unit is to hold and that may need room in a pool, which only one thread can take.
struct Holding {
    Slot slot;
    ListRef auras;  ///< Within its share's `held`.
};

struct EndedWalk {
    WalkId walk = 0;
    Slot walker;
};

/// A live emitter on whose distance the speed of a walker in a block hangs.
struct Look {
    std::size_t site = 0;
    EmitterId emitter = 0;
};

/// What the work on one share needs and finds. Aligned so that threads share no line.
struct alignas(64) Share {
    Reaching reaching;
    std::vector<std::size_t> postponed;
    std::vector<WalkId> due_walks;
    std::vector<Look> looks;
    std::vector<Slot> paced_providers;
    std::vector<Slot> arriving_providers;
    std::vector<EndedWalk> ended_walks;
    std::vector<std::uint32_t> crossing;
    std::vector<Slot> draining;
    std::vector<Lead> had;
    std::vector<Lead> wanted;
    std::vector<HeldAura> held;
    std::vector<Holding> holdings;
    Tally<Shift> shifts;
    Tally<Revision> revisions;
};

/// Threads and buffers for a tick. They hold nothing between ticks but their capacity.
struct Workspace {
    explicit Workspace(unsigned threads) : workers(threads), shares(workers.shares()) {}

    [[nodiscard]] std::span<Share> used_shares() { return std::span(shares).first(workers.shares_used()); }

    Workers workers;
    std::vector<Share> shares;
    std::array<std::vector<std::size_t>, refresh_period> commands_by_shelf;
    std::vector<std::size_t> postponed;
    std::vector<Revision> revisions;
    std::vector<Revision> spare_revisions;
    Tally<ShownEffect> effects;
    std::vector<NamedSlot> watched;
};

/// Empties a buffer. A tick that spawned a whole army must not leave its room behind for good.
template <class Buffer>
void recycle(Buffer& buffer, const Core& core) {
    constexpr std::size_t always_kept = 100'000;
    if (buffer.size() > std::max(always_kept, core.units.size() / 2)) buffer = Buffer();
    buffer.clear();
}

}  // namespace aurasim

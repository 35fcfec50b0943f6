#pragma once

#include "sim/world/store/grid.hpp"
#include "sim/world/store/path.hpp"
#include "sim/world/store/unit.hpp"

namespace aurasim {

/// A move order at a constant speed. One cache line.
struct Walk {
    Path path;
    Amount travelled_before;  ///< In the ticks before `since`.
    Amount step;
    Tick since = 0;
    Slot slot;

    /// `moves` counts the ticks whose movement is done.
    [[nodiscard]] Amount travelled(Tick moves) const {
        // No walk goes past the tick of its arrival, so this cannot overflow.
        return Amount::from_raw_within_limit(travelled_before.raw() + step.raw() * (moves - since));
    }
    [[nodiscard]] Point position(Tick moves) const { return path.at(travelled(moves)); }

    void set_step(Amount next, Tick moves) {
        travelled_before = travelled(moves);
        since = moves;
        step = next;
    }
};

/// The move orders. Movement does not visit every walker: each has an appointment, the first tick at which
/// it could arrive or change its speed, and a zone in which a disturbance calls it in early.
class Walks {
public:
    WalkId add() {
        if (free_.empty()) {
            free_.push_back(static_cast<WalkId>(walks_.size()));
            walks_.emplace_back();
            appointments_.push_back(never);
            zones_.push_back(0);
            free_.reserve(walks_.capacity());
        }
        const WalkId id = free_.back();
        free_.pop_back();
        return id;
    }

    void remove(WalkId id) {
        book(id, never, 0);
        free_.push_back(id);
    }

    Walk& operator[](WalkId id) { return walks_[id]; }
    const Walk& operator[](WalkId id) const { return walks_[id]; }

    /// `never` marks a free entry.
    void book(WalkId id, Tick appointment, grid::Zone zone) {
        appointments_[id] = appointment;
        zones_[id] = zone;
    }
    void call_in(WalkId id) { appointments_[id] = 0; }

    /// A SIMD gather measured slower than this.
    void call_in_disturbed(std::size_t begin, std::size_t end, const grid::Disturbances& disturbances) {
        if (!disturbances.any()) return;
        const grid::Zone* zones = zones_.data();
        Tick* appointments = appointments_.data();
#pragma GCC unroll 8
        for (std::size_t id = begin; id < end; ++id) {
            if (disturbances.has(zones[id]) && appointments[id] != never) [[unlikely]] {
                appointments[id] = 0;
            }
        }
    }

    void prefetch_all(WalkId id) const {
        prefetch(&walks_[id]);
        prefetch(&appointments_[id]);
        prefetch(&zones_[id]);
    }

    [[nodiscard]] std::span<const Tick> appointments() const {
        return appointments_;
    }

private:
    LargeArray<Walk> walks_;
    LargeArray<Tick> appointments_;
    LargeArray<grid::Zone> zones_;
    std::vector<WalkId> free_;
};

}  // namespace aurasim

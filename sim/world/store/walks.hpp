#pragma once

#include "sim/world/store/disturbances.hpp"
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
    [[nodiscard]] Path::Velocity velocity() const { return path.velocity(step); }

    /// Whether the two are in the same place at every tick.
    [[nodiscard]] bool goes_like(const Walk& other) const {
        const Tick moves = std::max(since, other.since);
        return path.origin() == other.path.origin() && path.goal() == other.path.goal() &&
               step == other.step && travelled(moves) == other.travelled(moves);
    }

    void set_step(Amount next, Tick moves) {
        travelled_before = travelled(moves);
        since = moves;
        step = next;
    }
};

/// When a walker is next looked at: at the first tick at which it could arrive or change its speed, or sooner
/// if its zone is disturbed. It is one word, since each tick scans them all. The upper half is the zone.
namespace appointment {

using Word = std::uint32_t;

/// Only the low bits of the tick are kept, so none may be further off than this.
inline constexpr Tick furthest = 0x3FFF;

inline constexpr Word none = 0;
inline constexpr Word booked = 0x4000;
inline constexpr Word at_once = 0x8000;
inline constexpr unsigned zone_shift = 16;

constexpr Word at(Tick tick, Zone zone) {
    return Word{zone} << zone_shift | booked | (tick & furthest);
}

}  // namespace appointment

/// The move orders. Movement visits only the walkers whose appointment has come.
class Walks {
public:
    /// The walks of one shelf share pages, since a refresh reads them all and no others.
    WalkId add(Slot walker) {
        std::vector<WalkId>& free = shelves_[walker.shelf()].free;
        if (free.empty()) add_page(walker.shelf());
        const WalkId id = free.back();
        free.pop_back();
        return id;
    }

    /// It must have no appointment.
    void release(WalkId id, Slot walker) { shelves_[walker.shelf()].free.push_back(id); }

    /// Whether add() would write nothing but that shelf's own.
    [[nodiscard]] bool has_spare(Slot walker) const { return !shelves_[walker.shelf()].free.empty(); }

    Walk& operator[](WalkId id) { return walks_[id]; }
    const Walk& operator[](WalkId id) const { return walks_[id]; }

    [[nodiscard]] const Walk* data() const { return walks_.data(); }

    void book(WalkId id, appointment::Word word) { appointments_[id] = word; }
    void call_in(WalkId id) { appointments_[id] = appointment::at_once; }
    [[nodiscard]] std::span<const appointment::Word> appointments() const { return appointments_; }

    /// What add() is likely to give after `sooner` others.
    void prefetch_spare(Slot walker, std::size_t sooner) const {
        const std::vector<WalkId>& free = shelves_[walker.shelf()].free;
        if (sooner < free.size()) prefetch_all(free[free.size() - 1 - sooner]);
    }

    void prefetch_all(WalkId id) const {
        prefetch(&walks_[id]);
        prefetch(&appointments_[id]);
    }

private:
    /// Aligned so that threads share no line.
    struct alignas(64) OfShelf {
        std::vector<WalkId> free;
        std::size_t count = 0;
    };

    void add_page(std::uint32_t shelf) {
        constexpr std::size_t page = 64;
        walks_.resize(walks_.size() + page);
        appointments_.resize(walks_.size(), appointment::none);
        shelves_[shelf].free.reserve(std::bit_ceil(shelves_[shelf].count += page));
        for (std::size_t back = 1; back <= page; ++back) {
            shelves_[shelf].free.push_back(static_cast<WalkId>(walks_.size() - back));
        }
    }

    LargeArray<Walk> walks_;
    LargeArray<appointment::Word> appointments_;
    std::array<OfShelf, refresh_period> shelves_;
};

}  // namespace aurasim

#pragma once

#include "sim/base/prefetch.hpp"
#include "sim/model/path.hpp"
#include "sim/world/units/unit_records.hpp"

/// Move orders.
///
/// No tick steps a walker. A Walk holds a path, a speed and the tick at which that speed began, and the
/// position at any later tick is computed from those. A walker is only visited when it could arrive or change
/// its speed. The tick for that visit is its wake-up. Wake-ups lie in an array of their own, four bytes each,
/// because every tick scans them all.
namespace aurasim {

/// A move order at a constant speed. It fills one cache line.
struct Walk {
    Path path;
    Amount travelled_before;  ///< The distance covered in the ticks before `since`.
    Amount step;              ///< The distance covered in each tick from `since` on.
    Tick since = 0;
    Slot slot;

    /// `moves` is the number of ticks whose movement step is done.
    [[nodiscard]] Amount travelled(Tick moves) const {
        // No walk goes past the tick of its arrival, so this cannot overflow.
        return Amount::from_raw_within_limit(travelled_before.raw() + step.raw() * (moves - since));
    }
    [[nodiscard]] Point position(Tick moves) const { return path.at(travelled(moves)); }
    [[nodiscard]] Path::Velocity velocity() const { return path.velocity(step); }

    /// Whether the two are in the same place at every tick.
    [[nodiscard]] bool moves_like(const Walk& other) const {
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

/// A wake-up is one word: the low 14 bits of its tick, two flags, and the walker's zone in the upper half.
/// The walker also wakes early if that zone is marked in DirtyZones.
namespace wakeup {

using Word = std::uint32_t;

/// Only these bits of the tick are kept, so no wake-up may be further off than this.
inline constexpr Tick tick_mask = 0x3FFF;

inline constexpr Word none = 0;
inline constexpr Word scheduled = 0x4000;
inline constexpr Word at_once = 0x8000;
inline constexpr unsigned zone_shift = 16;

constexpr Word at(Tick tick, std::uint16_t zone) {
    return Word{zone} << zone_shift | scheduled | (tick & tick_mask);
}

}  // namespace wakeup

/// All walks and their wake-ups. Ids are handed out in pages, and each page serves one PhaseBucket, so that
/// the walks which one refresh reads lie together.
class Walks {
public:
    WalkId add(Slot walker) {
        std::vector<WalkId>& free = buckets_[walker.bucket()].free;
        if (free.empty()) add_page(walker.bucket());
        const WalkId id = free.back();
        free.pop_back();
        return id;
    }

    /// The walk must have no wake-up.
    void release(WalkId id, Slot walker) { buckets_[walker.bucket()].free.push_back(id); }

    /// Whether add() needs no new page. Then it writes nothing that another bucket uses.
    [[nodiscard]] bool has_spare(Slot walker) const { return !buckets_[walker.bucket()].free.empty(); }

    Walk& operator[](WalkId id) { return walks_[id]; }
    const Walk& operator[](WalkId id) const { return walks_[id]; }
    [[nodiscard]] const Walk* data() const { return walks_.data(); }

    void set_wakeup(WalkId id, wakeup::Word word) { wakeups_[id] = word; }

    /// Has the next movement step look at this walker.
    void wake(WalkId id) { wakeups_[id] = wakeup::at_once; }
    [[nodiscard]] std::span<const wakeup::Word> wakeups() const { return wakeups_; }

    /// Prefetches the walk that add() will probably give this walker: the second on the free list, since an
    /// earlier command often takes the first.
    void prefetch_spare(Slot walker) const {
        const std::vector<WalkId>& free = buckets_[walker.bucket()].free;
        if (free.size() >= 2) prefetch_walk(free[free.size() - 2]);
    }

    void prefetch_walk(WalkId id) const {
        prefetch(&walks_[id]);
        prefetch(&wakeups_[id]);
    }

private:
    /// Aligned so that two threads never write the same cache line.
    struct alignas(64) BucketWalks {
        std::vector<WalkId> free;
        std::size_t count = 0;
    };

    void add_page(std::uint32_t bucket) {
        constexpr std::size_t page = 64;
        walks_.resize(walks_.size() + page);
        wakeups_.resize(walks_.size(), wakeup::none);
        buckets_[bucket].free.reserve(std::bit_ceil(buckets_[bucket].count += page));
        for (std::size_t back = 1; back <= page; ++back) {
            buckets_[bucket].free.push_back(static_cast<WalkId>(walks_.size() - back));
        }
    }

    LargeArray<Walk> walks_;
    LargeArray<wakeup::Word> wakeups_;
    std::array<BucketWalks, refresh_period> buckets_;
};

}  // namespace aurasim

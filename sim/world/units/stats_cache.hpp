#pragma once

#include <map>
#include <tuple>

#include "sim/model/stats.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// Answers about a loadout that the tick would otherwise work out again and again.
struct StatsSummary {
    /// Whether BatchAuraQuery and a LeadRow can serve it. For that its amounts must be the same by day and by
    /// night, and its own auras must admit it exactly when they would admit another unit of its player.
    bool fits_fast_path = true;
    bool can_fade = false;        ///< Some passive can make it invisible.
    bool has_auras = false;       ///< It gives auras.
    bool has_source_art = false;  ///< It has an aura with a source slot, or a flame.
    bool has_pulses = false;      ///< It has a flame or another pulse.
    bool paints_blight = false;
    bool acts_on_death = false;
    bool varies_by_daylight = false;
};

/// The summary comes first, so that it shares a cache line with the stats that are read most.
struct alignas(64) CachedStats : StatsSummary, DerivedStats {
    std::uint64_t loadout_hash = 0;
    Loadout loadout;
    Statuses from_buffs = 0;  ///< The statuses that these stats were derived with.
};

/// The stats of all loadouts in use, each stored once. An army has few different loadouts, so its units share
/// a handful of entries, and those stay in the CPU's cache.
class StatsCache {
public:
    /// Counts one more user of the stats that a loadout has with its owner's research and handicap. It may
    /// move the entries, so hold no reference across it.
    StatsId acquire(const Ruleset& rules, const Loadout& loadout, const Research& research, Amount handicap,
                    Statuses from_buffs = 0);
    void add_user(StatsId id) { ++users_[id]; }
    void release(StatsId id) { --users_[id]; }

    const CachedStats& operator[](StatsId id) const { return entries_[id]; }

    /// Whether the upgrade can change some unit of this world.
    [[nodiscard]] bool is_changed_by(const Ruleset& rules, Rawcode upgrade) const;

private:
    void forget_unused();

    std::vector<CachedStats> entries_;
    std::vector<std::uint32_t> users_;
    std::vector<StatsId> free_;
    std::map<std::tuple<Loadout, Research, Amount, Statuses>, StatsId, std::less<>> ids_;
    std::size_t sweep_at_ = 0;
    Research relevant_;  // Scratch space.
};

}  // namespace aurasim

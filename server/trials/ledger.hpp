#pragma once

#include "sim/base/wide.hpp"
#include "sim/world/events.hpp"

#include <vector>

namespace aurasim {

/// What each player's abilities and weapons have done, summed over trials. The sums are exact, so they do not
/// depend on which thread played which trial.
class Ledger {
public:
    struct Entry {
        int player = 0;
        Rawcode ability;                                               ///< None for weapons.
        Wide damage = 0, healing = 0, overhealing = 0, prevented = 0;  ///< In billionths.
        std::uint64_t casts = 0;
    };

    /// `player` owns the event's source.
    void add(int player, const event::Combat& combat) {
        using What = event::Combat::What;
        const std::size_t index = find(player, combat.ability);
        Entry& entry = entries_[index];
        switch (combat.what) {
            case What::cast: ++entry.casts; break;
            case What::hit:
                entry.damage += combat.amount.raw();
                last_hit_ = index;
                last_victim_ = combat.unit;
                break;
            case What::heal: entry.healing += combat.amount.raw(); break;
            case What::wasted: entry.overhealing += combat.amount.raw(); break;
            case What::prevented: entry.prevented += combat.amount.raw(); break;
            case What::boosted:
                if (combat.unit != last_victim_) break;
                entry.damage += combat.amount.raw();
                entries_[last_hit_].damage -= combat.amount.raw();
                break;
        }
    }
    /// For an event that has no source, so that its boosts are not taken from an earlier hit.
    void skip() { last_victim_ = 0; }

    void add(const Ledger& other) {
        for (const Entry& theirs : other.entries_) {
            Entry& ours = entries_[find(theirs.player, theirs.ability)];
            ours.damage += theirs.damage;
            ours.healing += theirs.healing;
            ours.overhealing += theirs.overhealing;
            ours.prevented += theirs.prevented;
            ours.casts += theirs.casts;
        }
    }

    /// In no particular order.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

private:
    /// A fight has a few dozen entries at most, so a scan is quickest.
    std::size_t find(int player, Rawcode ability) {
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            if (entries_[index].ability == ability && entries_[index].player == player) return index;
        }
        entries_.push_back({player, ability});
        return entries_.size() - 1;
    }

    std::vector<Entry> entries_;
    std::size_t last_hit_ = 0;
    UnitId last_victim_ = 0;
};

}  // namespace aurasim

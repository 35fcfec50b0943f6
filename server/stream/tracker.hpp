#pragma once

#include <unordered_set>

#include "server/wire/tracks.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Makes one client's `tracks`: the places, life and mana that changed since they were last sent. Events do
/// not carry these, so it remembers what it sent and compares.
class Tracker {
public:
    Tracker(const pb::Subscribe& request, Viewer viewer)
        : packs_(request.packed_tracks()), tells_goals_(request.track_goals()), viewer_(viewer) {}

    /// The next tracks then tell every unit in full.
    void forget() { sent_.clear(); }

    /// Call it with each tick's events. A unit that was removed and came back under the same id is then sent
    /// in full.
    void note_removals(std::span<const Event> events);

    /// What has changed in these units, whose ids must be in ascending order. `moves` is the number of ticks
    /// whose movement is done.
    std::unique_ptr<pb::Tracks> changes(const World& world, std::span<const UnitId> units, Tick moves);

    [[nodiscard]] std::size_t memory_bytes() const { return sent_.capacity() * sizeof(SentState); }

private:
    struct SentState {
        UnitId unit = 0;
        Tick moves = 0;  ///< When `track` was sent.
        Track track;
        std::vector<AuraId> provides;
    };

    /// Calls `visit` with each unit that the viewer sees, its track, and the auras that the viewer may know
    /// of.
    template <class Visit>
    void for_each_track(const World& world, std::span<const UnitId> units, Visit visit) const;

    bool packs_;
    bool tells_goals_;
    Viewer viewer_;
    std::vector<SentState> sent_;  // By ascending id.
    std::unordered_set<UnitId> removed_;
};

}  // namespace aurasim

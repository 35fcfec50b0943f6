#pragma once

#include <array>
#include <unordered_map>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/commands.hpp"

/// One unit's row of `tracks`, and its two forms on the wire. PackedTracks in the schema describes the packed
/// one.
namespace aurasim {

/// Each value is in thousandths, but for the flags. They are in the order of the bits of
/// PackedTracks.changed.
struct Track {
    enum Field : std::uint8_t { x, y, life, mana, max_life, max_mana, flags, goal_x, goal_y, speed, fields };

    std::array<std::int64_t, fields> values{};
    std::array<std::int64_t, fields> steps{};  ///< How much each changed when the unit was last packed.
};

void add_track(UnitId unit, const Track& track, bool with_goal, pb::Tracks& tracks);

/// Packs `track` against what the client has for that unit, which is null for a new one, and sets its steps.
/// `unit_step` is its id less that of the unit before.
void pack_track(UnitId unit_step, const Track* before, Track& track, pb::PackedTracks& packed);

/// What a client keeps in order to read packed tracks.
class TrackUnpacker {
public:
    explicit TrackUnpacker(bool with_goals) : with_goals_(with_goals) {}

    /// Replaces `packed` by the columns that it stands for. Throws InputError if it is malformed.
    void unpack(pb::Tracks& tracks);

private:
    bool with_goals_;
    std::unordered_map<UnitId, Track> known_;
};

}  // namespace aurasim

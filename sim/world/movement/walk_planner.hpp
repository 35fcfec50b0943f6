#pragma once

#include "sim/world/auras/aura_query.hpp"

/// Plans the walkers that have woken.
///
/// For each, it takes the speed that the walker has now, notices if it arrives in this tick, and forecasts
/// when it must next wake. The speed includes live auras, so the forecast also covers the edges of those. It
/// runs on worker threads, a block of walkers at a time, and writes nothing that another walker reads.
namespace aurasim {

struct EndedWalk {
    WalkId walk = 0;
    Slot walker;
};

/// A live emitter that a walker of a block may come into range of, or leave.
struct NearbyEmitter {
    std::size_t walker = 0;
    EmitterId emitter = 0;
};

/// A long run of live emitters of which none reaches a walker of a block.
struct MissedCrowd {
    std::size_t walker = 0;
    EmitterId member = 0;
    CrowdTrees::Result crowd;
};

/// Buffers that one chunk of the movement step reuses from tick to tick.
struct alignas(64) MovementScratch {
    AuraQuery query;
    std::vector<WalkId> due_walks;
    std::vector<NearbyEmitter> nearby;
    std::vector<MissedCrowd> missed_crowds;
    std::uint64_t work = 0;

    // Work that is left for the main thread, because it writes shared data.
    Amount longest_step;
    std::vector<Slot> providers_with_new_speed;
    std::vector<Slot> arriving_providers;
    std::vector<EndedWalk> ended_walks;
    std::vector<std::uint32_t> crossing_movers;
};

/// Plans those of the walks from `begin` up to `end` that are due.
void plan_due_walks(WorldState& state, std::size_t begin, std::size_t end, MovementScratch& scratch);

/// Puts a walker on its goal. The caller releases the walk.
EndedWalk arrive(WorldState& state, Slot slot);

}  // namespace aurasim

#pragma once

#include "sim/world/grid/aura_grid.hpp"

/// The three scans that pass over far more than they keep. Each tests eight entries at once, and writes those
/// that pass side by side, with no branch. Highway picks the instruction set at run time.
namespace aurasim {

/// The widest vector that the scans use, in 32-bit lanes. They write whole vectors, so each output needs this
/// much spare room.
inline constexpr std::size_t max_lanes = 8;

/// Finds the walks in begin..end whose wake-up has come or whose zone is dirty. Writes them to the start of
/// `due`, ascending, and returns how many they are.
std::size_t find_due_walks(const Walks& walks, std::size_t begin, std::size_t end, Tick now,
                           const DirtyZones& dirty_zones, std::vector<WalkId>& due);

/// A cell's list, and the recipient to test it for.
struct MaskQuery {
    CellList list;
    Owners owner = 0;  ///< The bit of the recipient's owner, or 0 to match nothing.
    Nature nature = 0;
};

/// Two columns that hold pairs of an emitter and the index of a recipient.
struct PairColumns {
    EmitterId* emitters = nullptr;
    std::uint32_t* recipients = nullptr;
};

/// Stands for TargetFilter::admits(), for a recipient that is not the provider. Writes a pair for each listed
/// emitter that admits its query's recipient, in order, and returns how many they are. `short_lists` only
/// tunes the loop, and `circles` are only prefetched.
std::size_t filter_by_mask(std::span<const MaskQuery> queries, bool short_lists, const EmitterCircle* circles,
                           PairColumns kept);

/// Stands for in_range(). Copies the pairs that are in range to `kept`, in order, and returns how many they
/// are. `pairs` must be followed by `max_lanes` more that are safe to read. `edges` has one for each
/// recipient, or is null if the grid has no edges.
std::size_t filter_by_range(PairColumns pairs, std::size_t count, const EmitterCircle* circles,
                            const Point* places, const std::int32_t* edges, PairColumns kept);

/// The instruction sets that this CPU and this build have, best first. Each is a Highway target bit.
std::vector<std::int64_t> simd_targets();

/// For tests: uses only that target from now on. 0 goes back to the best.
void use_simd_target(std::int64_t target);

}  // namespace aurasim

#include "sim/world/spells/nearby.hpp"

#include <algorithm>

#include "sim/base/prefetch.hpp"
#include "sim/base/sort_by_id.hpp"

namespace aurasim {
namespace {

void build_unit_grid(WorldState& state) {
    std::vector<UnitGrid::Entry>& entries = state.search.entries;
    entries.clear();
    state.units.for_each([&](Slot slot) {
        const Body& body = state.units.body(slot);
        if (body.alive && !UnitStore::is_scenery(slot)) entries.push_back({state.position(body), slot});
    });
    state.unit_grid.build(entries, state.moves);
}

/// No unit has walked further than this since the grid was built.
Distance walked_at_most(const WorldState& state) {
    constexpr Distance rounding = 4;
    const Tick moves = state.moves - state.unit_grid.built_at();
    return to_distance(Amount::whole(moves) * state.stats_cache.longest_step()) + rounding;
}

}  // namespace

std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area) {
    std::vector<Slot>& candidates = state.search.candidates;
    std::vector<NearbyUnit>& found = state.search.found;
    candidates.clear();
    found.clear();
    if (area.area_squared < 0) return found;

    if (!state.unit_grid.is_built()) build_unit_grid(state);
    state.unit_grid.search(area.caster.at, floor_sqrt(area.area_squared) + walked_at_most(state), candidates);

    const std::size_t searched = candidates.size();

    // Each loop loads what the next one reads, so that the cache misses overlap.
    for (const Slot slot : candidates) prefetch(&state.units.body(slot));
    std::erase_if(candidates, [&](Slot slot) {
        const Body& body = state.units.body(slot);
        const UnitFacts unplaced{body.id, body.owner, {}, state.nature(body), {}};
        if (!body.present || !area.admits(unplaced, state.alliances)) return true;
        if (body.walking()) prefetch(&state.walks[body.walk]);
        return false;
    });
    for (const Slot slot : candidates) {
        const Body& body = state.units.body(slot);
        const Point at = state.position(body);
        if (!area.contains(at)) continue;
        found.push_back({body.id, slot, at});
        prefetch(&state.units.vitals(slot));
    }

    sort_by_id(found, state.search.sort_buffer, state.highest_unit,
               [](const NearbyUnit& unit) { return unit.id; });
    const auto same_unit = [](const NearbyUnit& a, const NearbyUnit& b) { return a.id == b.id; };
    found.erase(std::unique(found.begin(), found.end(), same_unit), found.end());
    state.unit_grid.count_misses(searched - found.size());
    return found;
}

}  // namespace aurasim

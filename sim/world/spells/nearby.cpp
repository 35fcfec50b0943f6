#include "sim/world/spells/nearby.hpp"

#include <algorithm>

#include "sim/base/index_filter.hpp"
#include "sim/base/prefetch.hpp"
#include "sim/base/sort_by_id.hpp"

namespace aurasim {
namespace {

void build_unit_grid(WorldState& state) {
    std::vector<UnitGrid::Entry>& entries = state.search.entries;
    entries.clear();
    Amount longest_step;
    for (std::uint32_t phase = 0; phase < refresh_period; ++phase) {
        constexpr std::uint32_t ahead = 24;
        const std::span<const Body> bodies = state.units.bucket(phase).bodies;
        for (std::uint32_t index = 0; index < bodies.size(); ++index) {
            // For a unit that stands, no_walk wraps around to walk 0, which saves a branch.
            const Body& coming = bodies[std::min<std::size_t>(index + ahead, bodies.size() - 1)];
            prefetch(state.walks.data() + WalkId{coming.walk + one_if(!coming.walking())});
            const Body& body = bodies[index];
            // A corpse has extras.
            if (body.alive || body.has_extras)
                entries.push_back({state.position(body), Slot::at(phase, index), Alliances::bit(body.owner)});
            if (body.walking()) longest_step = std::max(longest_step, state.walks[body.walk].step);
        }
    }
    state.unit_grid.build(entries, state.moves, longest_step);
    state.work += 2 * entries.size() * work::scanned_unit;
}

}  // namespace

std::span<const Slot> candidates_near(WorldState& state, Point centre, Distance radius, Owners owners) {
    AppendBuffer<Slot>& candidates = state.search.candidates;
    candidates.clear();
    if (!state.unit_grid.is_built()) build_unit_grid(state);
    state.work +=
        work::searched_unit * state.unit_grid.search(centre, radius, owners, state.moves, candidates);
    return candidates.items();
}

std::size_t count_units_near(WorldState& state, const SpellArea& area) {
    if (area.area_squared < 0) return 0;
    const Owners owners =
        area.side == part::Side::foes ? state.alliances.foes_of(area.caster.owner) : ~Owners{0};
    return candidates_near(state, area.caster.at, floor_sqrt(area.area_squared) + state.rules->widest_edge(),
                           owners)
        .size();
}

std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area) {
    const AppendBuffer<Slot>& candidates = state.search.candidates;
    std::vector<NearbyUnit>& found = state.search.found;
    found.clear();
    if (area.area_squared < 0) return found;
    state.work += (1 + count_units_near(state, area)) * work::nearby_unit;

    // Each loop prefetches what the next one reads, so that the cache misses overlap.
    for (const Slot slot : candidates.items()) prefetch(&state.units.body(slot));
    std::vector<Slot>& admitted = state.search.admitted;
    admitted.clear();
    for (const Slot slot : candidates.items()) {
        const Body& body = state.units.body(slot);
        if (!body.present || (!body.walking() && !area.contains(body.at, state.stats(body).edge))) continue;
        if (!area.admits({body.id, body.owner, {}, state.nature(body), {}}, state.alliances)) continue;
        if (body.walking()) prefetch(&state.walks[body.walk]);
        prefetch(&state.units.vitals(slot));
        admitted.push_back(slot);
    }
    for (const Slot slot : admitted) {
        const NearbyUnit unit = state.locate(slot);
        if (area.contains(unit.at, unit.edge)) found.push_back(unit);
    }

    sort_by_id(found, state.search.sort_buffer, state.highest_unit,
               [](const NearbyUnit& unit) { return unit.id; });
    const auto same_unit = [](const NearbyUnit& a, const NearbyUnit& b) { return a.id == b.id; };
    found.erase(std::unique(found.begin(), found.end(), same_unit), found.end());
    state.unit_grid.count_misses(candidates.size() - found.size());
    return found;
}

}  // namespace aurasim

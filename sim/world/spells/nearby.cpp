#include "sim/world/spells/nearby.hpp"

#include <algorithm>

#include "sim/base/index_filter.hpp"
#include "sim/base/prefetch.hpp"
#include "sim/base/sort_by_id.hpp"

namespace aurasim {
namespace {

void prefetch_walk_of(const WorldState& state, const Body& body) {
    // For a unit that stands, no_walk wraps around to walk 0, which saves a branch.
    prefetch(state.walks.data() + WalkId{body.walk + one_if(!body.walking())});
}

[[gnu::noinline]] void build_unit_grid(WorldState& state) {
    std::vector<UnitGrid::Entry>& entries = state.search.entries;
    entries.clear();
    Amount longest_step;
    for (std::uint32_t phase = 0; phase < refresh_period; ++phase) {
        constexpr std::uint32_t ahead = 24;
        const std::span<const Body> bodies = state.units.bucket(phase).bodies;
        for (std::uint32_t index = 0; index < bodies.size(); ++index) {
            prefetch_walk_of(state, bodies[std::min<std::size_t>(index + ahead, bodies.size() - 1)]);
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

/// The players whose units SpellArea::admits() lets pass, as far as that depends on their owner. The caster
/// itself is a case apart.
Owners owners_of_others(const WorldState& state, const SpellArea& area) {
    return audience_of(area.filter, area.caster.owner, state.alliances) &
           owners_on_side(area.side, area.caster.owner, state.alliances);
}

/// The caster's owner, if the mask admits the caster. It may be another than when the spell was cast.
Owners owner_of_caster(const WorldState& state, const SpellArea& area) {
    if (!area.filter.admits_relation(relation_to_itself)) return 0;
    const std::optional<Slot> caster = state.units.find(area.caster.id);
    return caster ? Alliances::bit(state.units.body(*caster).owner) : 0;
}

}  // namespace

[[gnu::noinline]] std::span<const Slot> candidates_near(WorldState& state, Point centre, Distance radius,
                                                        Owners owners) {
    AppendBuffer<Slot>& candidates = state.search.candidates;
    candidates.clear();
    if (!state.unit_grid.is_built()) build_unit_grid(state);
    state.work +=
        work::searched_unit * state.unit_grid.search(centre, radius, owners, state.moves, candidates);
    return candidates.items();
}

std::size_t count_units_near(WorldState& state, const SpellArea& area, Owners owners) {
    if (area.area_squared < 0) return 0;
    return candidates_near(state, area.caster.at, floor_sqrt(area.area_squared) + state.rules->widest_edge(),
                           owners)
        .size();
}

[[gnu::flatten]] std::span<const NearbyUnit> units_in(WorldState& state, const SpellArea& area) {
    const AppendBuffer<Slot>& candidates = state.search.candidates;
    std::vector<NearbyUnit>& found = state.search.found;
    found.clear();
    if (area.area_squared < 0) return found;
    const Owners others = owners_of_others(state, area);
    state.work +=
        (1 + count_units_near(state, area, others | owner_of_caster(state, area))) * work::nearby_unit;

    // Each loop prefetches what the next one reads, so that the cache misses overlap. Which units pass is
    // random, so each is written, and kept only if it passes.
    for (const Slot slot : candidates.items()) prefetch(&state.units.body(slot));
    state.search.admitted.clear();
    Slot* const admitted = state.search.admitted.room_for(candidates.size());
    std::size_t count = 0;
    for (const Slot slot : candidates.items()) {
        const Body& body = state.units.body(slot);
        if (!body.present) continue;
        const bool passes =
            body.id == area.caster.id
                ? area.admits({body.id, body.owner, {}, state.nature(body), {}}, state.alliances)
                : (one_if((others & Alliances::bit(body.owner)) != 0) &
                   one_if(area.filter.nature().admits(state.nature(body)))) != 0;
        prefetch_walk_of(state, body);
        admitted[count] = slot;
        count += one_if(passes);
    }
    found.resize(count);
    std::size_t in_range = 0;
    for (const Slot slot : std::span(admitted, count)) {
        const NearbyUnit& unit = found[in_range] = state.locate(slot);
        in_range += one_if(area.contains(unit.at, unit.edge));
    }
    found.resize(in_range);
    for (const NearbyUnit& unit : found) prefetch(&state.units.vitals(unit.slot));

    sort_by_id(found, state.search.sort_buffer, state.highest_unit,
               [](const NearbyUnit& unit) { return unit.id; });
    const auto same_unit = [](const NearbyUnit& a, const NearbyUnit& b) { return a.id == b.id; };
    found.erase(std::unique(found.begin(), found.end(), same_unit), found.end());
    state.unit_grid.count_misses(candidates.size() - found.size());
    return found;
}

}  // namespace aurasim

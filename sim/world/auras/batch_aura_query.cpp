#include "sim/world/auras/batch_aura_query.hpp"

#include <utility>

#include "sim/base/index_filter.hpp"

namespace aurasim {
namespace {

/// Lets two auras of one group compete, and leaves the winner in `lead`. Returns false if the loser wins one
/// of the stats, which a LeadRow cannot express.
bool keep_winner(const Ruleset& rules, Lead& lead, Lead rival, const Bases& bases) {
    GroupWinners winners = sole_winner(rules, lead, bases);
    add_rival(winners, sole_winner(rules, rival, bases), rules.switches());
    lead = winners.lead.by;
    return winners.amounts() == amounts_of(rules.aura(lead.aura), bases);
}

}  // namespace

BatchAuraQuery& BatchAuraQuery::of_this_thread() {
    thread_local const auto query = std::make_unique<BatchAuraQuery>();
    return *query;
}

[[gnu::noinline]] void BatchAuraQuery::run(const WorldState& state, const AuraGrid& grid,
                                           std::span<const Body* const> bodies,
                                           std::span<const Point> places) {
    prepare(state, bodies);
    Pairs* hits = hits_.data();
    Pairs* spare = hits + 1;
    candidates_.count = hits->count = 0;
    for (const CellLists::Table& table : grid.cells().tables()) {
        const std::size_t first = candidates_.count;
        add_candidates(grid, table, places);
        const std::size_t middle = hits->count;
        hits->count +=
            filter_by_range(candidates_.from(first), candidates_.count - first, grid.circles().data(),
                            places.data(), grid.has_edges() ? edges_.data() : nullptr, hits->from(middle));
        if (middle == 0 || middle == hits->count) continue;
        merge_levels(grid, *hits, middle, *spare);
        std::swap(hits, spare);
    }
    choose_leads(state, grid, *hits, bodies);
}

void BatchAuraQuery::prepare(const WorldState& state, std::span<const Body* const> bodies) {
    const Switches switches = state.rules->switches();
    for (std::size_t unit = 0; unit < bodies.size(); ++unit) {
        const Body& body = *bodies[unit];
        queries_[unit].owner = one_if(receives_auras(state.activity(body), switches)) << body.owner;
        queries_[unit].nature = state.nature(body);
        lead_counts_[unit] = state.stats(body).fits_fast_path ? 0 : slow_path;
    }
    for (std::size_t unit = 0; switches.retail && unit < bodies.size(); ++unit) {
        const CachedStats& stats = state.stats(*bodies[unit]);
        edges_[unit] = stats.edge;
        // An invisible unit keeps its own auras, but their emitters give nothing.
        if (!state.gives_auras(*bodies[unit]) && stats.has_auras) lead_counts_[unit] = slow_path;
    }
    std::fill_n(emitters_around_.begin(), bodies.size(), 0);
    std::fill_n(rows_.begin(), bodies.size(), LeadRow());
}

void BatchAuraQuery::add_candidates(const AuraGrid& grid, const CellLists::Table& table,
                                    std::span<const Point> places) {
    const CellLists::View cells = grid.cells().view(table);
    std::array<CellLists::CellId, max_units> ids;
    cells.cells_at(places, ids.data());
    for (std::size_t unit = 0; unit < places.size(); ++unit) {
        const CellList list = queries_[unit].list = cells.list(ids[unit]);
        if ((emitters_around_[unit] += list.size()) > crowded) [[unlikely]] {
            queries_[unit].list = {list.emitters(), 0};
            lead_counts_[unit] = slow_path;
        }
    }
    const bool short_lists = grid.is_live();
    candidates_.count += filter_by_mask(std::span(queries_).first(places.size()), short_lists,
                                        grid.circles().data(), candidates_.from(candidates_.count));
    // The range test reads a whole vector past the last pair. Emitter 0 and unit 0 exist, so zeros are safe.
    std::fill_n(&candidates_.emitters[candidates_.count], max_lanes, 0);
    std::fill_n(&candidates_.units[candidates_.count], max_lanes, 0);
}

/// Merges the pairs before `middle` with those after it. Each part is sorted by unit and group.
void BatchAuraQuery::merge_levels(const AuraGrid& grid, const Pairs& levels, std::size_t middle,
                                  Pairs& merged) {
    const EmitterCircle* const circles = grid.circles().data();
    const auto key = [&](std::size_t pair) {
        return std::uint64_t{levels.units[pair]} << 32U | circles[levels.emitters[pair]].group;
    };
    std::size_t left = 0;
    std::size_t right = middle;
    merged.count = levels.count;
    for (std::size_t pair = 0; pair < levels.count; ++pair) {
        // Which side comes next is random, so it is chosen by arithmetic and not by a branch.
        const std::size_t from_right =
            left == middle || right == levels.count ? one_if(left == middle) : one_if(key(right) < key(left));
        const std::size_t taken = left + (right - left) * from_right;
        merged.emitters[pair] = levels.emitters[taken];
        merged.units[pair] = levels.units[taken];
        right += from_right;
        left += 1 - from_right;
    }
}

[[gnu::flatten]] void BatchAuraQuery::choose_leads(const WorldState& state, const AuraGrid& grid,
                                                   const Pairs& hits, std::span<const Body* const> bodies) {
    const EmitterCircle* const circles = grid.circles().data();
    const Tick now = state.now;
    std::uint64_t previous = std::numeric_limits<std::uint64_t>::max();
    Lead* lead = rows_[0].leads.data();
    for (std::size_t pair = 0, count = hits.count; pair < count; ++pair) {
        const EmitterCircle& circle = circles[hits.emitters[pair]];
        if (now >= circle.gives_until) continue;
        const std::uint64_t unit = hits.units[pair];
        const std::uint64_t unit_and_group = unit << 32U | circle.group;
        if (unit_and_group != std::exchange(previous, unit_and_group)) [[likely]] {
            // With too many leads this wraps around, but then the count sends the unit to the slow path.
            lead = &rows_[unit].leads[lead_counts_[unit]++ % rows_[unit].leads.size()];
            *lead = circle.lead;
        } else if (!keep_winner(*state.rules, *lead, circle.lead, state.stats(*bodies[unit]).bases.day)) {
            lead_counts_[unit] = slow_path;
        }
    }
}

}  // namespace aurasim

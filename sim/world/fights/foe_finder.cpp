#include "sim/world/fights/foe_finder.hpp"

#include <numeric>

#include "sim/base/index_filter.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/state/work.hpp"

namespace aurasim {
namespace {

std::int64_t squared_to_box(Point from, Point low, Point high) {
    return distance_squared(from, {std::clamp(from.x, low.x, high.x), std::clamp(from.y, low.y, high.y)});
}

std::int64_t squared_to_far_corner(Point from, Point low, Point high) {
    return distance_squared(from, {from.x < std::midpoint(low.x, high.x) ? high.x : low.x,
                                   from.y < std::midpoint(low.y, high.y) ? high.y : low.y});
}

}  // namespace

std::optional<NearbyUnit> FoeFinder::nearest(const Search& search) {
    constexpr std::uint64_t scans_worth_a_tree = 20;
    if (groups_ == 0 && scanned_ > scans_worth_a_tree * state_.units.size()) build_trees();
    Best best;
    for (std::uint32_t group = 0; group < groups_; ++group) {
        const Body& sample = state_.units.body(units_[nodes_[group].begin].slot);
        if ((search.owners & Alliances::bit(sample.owner)) != 0)
            visit(group, search, search.reach_of(sample), best);
    }
    if (groups_ == 0) {
        const std::span<const Slot> candidates =
            candidates_near(state_, search.from, search.widest, search.owners);
        for (const Slot slot : candidates) prefetch(&state_.units.body(slot));
        for (const Slot slot : candidates) {
            const Body& body = state_.units.body(slot);
            if (!body.present || (search.owners & Alliances::bit(body.owner)) == 0) continue;
            const NearbyUnit unit{body.id, slot, state_.position(body)};
            const bool may_be_better =
                std::get<0>(best.key) > 0 || distance_squared(search.from, unit.at) <= std::get<1>(best.key);
            if (may_be_better) consider(search, search.reach_of(body), unit, best);
        }
        scanned_ += candidates.size();
        state_.work += candidates.size() * work::scanned_unit;
        state_.unit_grid.count_misses(candidates.size() / 4);
    }
    return best.unit.id != 0 ? std::optional(best.unit) : std::nullopt;
}

void FoeFinder::consider(const Search& search, const Reach& reach, const NearbyUnit& unit, Best& best) {
    const std::int64_t squared = distance_squared(search.from, unit.at);
    const std::tuple key(reach.tier, squared, unit.id);
    if (squared >= reach.least_squared && squared <= reach.most_squared && key < best.key &&
        !std::ranges::binary_search(search.excluded, unit.id))
        best = {key, unit};
}

void FoeFinder::build_trees() {
    std::vector<std::pair<std::uint64_t, NearbyUnit>> grouped;
    state_.units.for_each([&](Slot slot) {
        const Body& body = state_.units.body(slot);
        const std::uint32_t flags = std::uint32_t{body.owner} << 2U | one_if(body.invulnerable) << 1U |
                                    one_if(state_.activity(body).visible);
        if (body.present) grouped.emplace_back(Digest::pair(body.stats, flags), state_.locate(slot));
    });
    std::ranges::sort(grouped, {}, [](const auto& entry) { return entry.first; });
    for (const auto& [group, unit] : grouped) units_.push_back(unit);
    for (std::uint32_t begin = 0, end = 0; begin < grouped.size(); begin = end, ++groups_) {
        while (end < grouped.size() && grouped[end].first == grouped[begin].first) ++end;
        add_node(begin, end);
    }
    state_.work += grouped.size() * work::upgraded_unit;
}

void FoeFinder::add_node(std::uint32_t begin, std::uint32_t end) {
    Node node{units_[begin].at, units_[begin].at, units_[begin].id, begin, end};
    for (const NearbyUnit& unit : std::span(units_).subspan(begin, end - begin)) {
        node.low = {std::min(node.low.x, unit.at.x), std::min(node.low.y, unit.at.y)};
        node.high = {std::max(node.high.x, unit.at.x), std::max(node.high.y, unit.at.y)};
        node.lowest_id = std::min(node.lowest_id, unit.id);
    }
    nodes_.push_back(node);
}

/// Halves the units along the longer side of their box. Units on one spot are halved by id.
void FoeFinder::split(std::uint32_t index) {
    const Node node = nodes_[index];
    const bool is_wide = Distance{node.high.x} - node.low.x >= Distance{node.high.y} - node.low.y;
    const std::uint32_t middle = std::midpoint(node.begin, node.end);
    std::ranges::nth_element(units_.begin() + node.begin, units_.begin() + middle, units_.begin() + node.end,
                             {}, [&](const NearbyUnit& unit) {
                                 return is_wide ? std::tuple(unit.at.x, unit.at.y, unit.id)
                                                : std::tuple(unit.at.y, unit.at.x, unit.id);
                             });
    nodes_[index].children = static_cast<std::uint32_t>(nodes_.size());
    add_node(node.begin, middle);
    add_node(middle, node.end);
}

void FoeFinder::visit(std::uint32_t index, const Search& search, const Reach& reach,
                      Best& best) {  // NOLINT(misc-no-recursion)
    constexpr std::uint32_t leaf_size = 8;
    const auto bound = [&](std::uint32_t at) {
        return std::tuple(reach.tier, squared_to_box(search.from, nodes_[at].low, nodes_[at].high),
                          nodes_[at].lowest_id);
    };
    const Node node = nodes_[index];
    state_.work += work::target_box;
    if (const auto least = bound(index); std::get<1>(least) > reach.most_squared || least >= best.key) return;
    if (reach.least_squared > 0 &&
        squared_to_far_corner(search.from, node.low, node.high) < reach.least_squared)
        return;
    if (node.end - node.begin <= leaf_size) {
        for (const NearbyUnit& unit : std::span(units_).subspan(node.begin, node.end - node.begin))
            consider(search, reach, unit, best);
        return;
    }
    if (node.children == 0) split(index);
    const std::uint32_t first = nodes_[index].children;
    const std::uint32_t nearer = bound(first + 1) < bound(first) ? 1 : 0;
    visit(first + nearer, search, reach, best);
    visit(first + 1 - nearer, search, reach, best);
}

}  // namespace aurasim

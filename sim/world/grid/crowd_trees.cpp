#include "sim/world/grid/crowd_trees.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include "sim/model/reach.hpp"

namespace aurasim {

void CrowdTrees::clear() {
    trees_.clear();
    nodes_.clear();
    entries_.clear();
}

CrowdTrees::Result CrowdTrees::search(const AuraGrid& grid, std::span<const EmitterId> run, Tick now,
                                      const UnitFacts& recipient) {
    const Tree tree = tree_of(grid, run, now);
    // All emitters of a run have one aura, and so one Area.
    Search search{recipient.id, recipient.at, grid.range_of(grid.circle(run.front()), recipient.edge),
                  static_cast<std::uint32_t>(run.size())};
    visit(tree.root, search);
    if (search.best_position < run.size()) search.result.emitter = run[search.best_position];
    search.result.top_speed = tree.top_speed;
    return search.result;
}

CrowdTrees::Tree CrowdTrees::tree_of(const AuraGrid& grid, std::span<const EmitterId> run, Tick now) {
    const auto known = std::ranges::lower_bound(trees_, run.data(), std::less{}, &Tree::run);
    if (known != trees_.end() && known->run == run.data()) return *known;

    const auto begin = static_cast<std::uint32_t>(entries_.size());
    double top_speed_squared = 0;
    for (std::uint32_t position = 0; position < run.size(); ++position) {
        const EmitterCircle& circle = grid.circle(run[position]);
        if (now >= circle.gives_until) continue;
        entries_.push_back({circle.at, circle.lead.provider, position});
        if (!grid.is_live()) continue;
        const auto [x, y] = grid.motion(run[position]).velocity;
        top_speed_squared = std::max(top_speed_squared, x * x + y * y);
    }
    const Tree tree{run.data(), static_cast<std::uint32_t>(nodes_.size()), std::sqrt(top_speed_squared)};
    add_node(begin, static_cast<std::uint32_t>(entries_.size()));
    trees_.insert(known, tree);
    return tree;
}

void CrowdTrees::add_node(std::uint32_t begin, std::uint32_t end) {
    constexpr std::int32_t edge = coordinate_limit;
    Node node{{edge, edge}, {-edge, -edge}, begin, end, std::numeric_limits<std::uint32_t>::max()};
    const std::span<Entry> entries = std::span(entries_).subspan(begin, end - begin);
    for (const Entry& entry : entries) {
        node.low = {std::min(node.low.x, entry.at.x), std::min(node.low.y, entry.at.y)};
        node.high = {std::max(node.high.x, entry.at.x), std::max(node.high.y, entry.at.y)};
        node.first_position = std::min(node.first_position, entry.position);
    }
    if (node.is_leaf()) std::ranges::sort(entries, {}, &Entry::position);
    nodes_.push_back(node);
}

/// Cuts the box across the middle of its longer side. Each cut halves a side, so a tree is at most 62 deep.
void CrowdTrees::split(std::uint32_t index) {
    const Node node = nodes_[index];
    const bool is_wide = Distance{node.high.x} - node.low.x >= Distance{node.high.y} - node.low.y;
    const std::int32_t Point::*axis = is_wide ? &Point::x : &Point::y;
    const std::int32_t middle = std::midpoint(node.low.*axis, node.high.*axis);
    const auto cut = std::partition(entries_.begin() + node.begin, entries_.begin() + node.end,
                                    [&](const Entry& entry) { return entry.at.*axis <= middle; });
    const auto second = static_cast<std::uint32_t>(cut - entries_.begin());
    nodes_[index].children = static_cast<std::uint32_t>(nodes_.size());
    add_node(node.begin, second);
    add_node(second, node.end);
}

void CrowdTrees::visit(std::uint32_t index, Search& search) {
    const Node node = nodes_[index];
    if (node.first_position >= search.best_position) return;
    const auto reaches = [&](Point from) {
        ++search.result.tests;
        if (in_range(from, search.at, search.area_squared)) return true;
        search.result.nearest_squared =
            std::min(search.result.nearest_squared, distance_squared(from, search.at));
        return false;
    };
    if (!reaches({std::clamp(search.at.x, node.low.x, node.high.x),
                  std::clamp(search.at.y, node.low.y, node.high.y)})) {
        return;
    }
    if (node.is_leaf()) {
        for (const Entry& entry : std::span(entries_).subspan(node.begin, node.end - node.begin)) {
            if (entry.position >= search.best_position) return;
            if (entry.provider != search.recipient && reaches(entry.at))
                search.best_position = entry.position;
        }
        return;
    }
    if (node.children == 0) split(index);
    std::uint32_t first = nodes_[index].children;
    std::uint32_t second = first + 1;
    if (nodes_[second].first_position < nodes_[first].first_position) std::swap(first, second);
    visit(first, search);
    visit(second, search);
}

}  // namespace aurasim

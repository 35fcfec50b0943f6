#pragma once

#include <vector>
#include "sim/world/grid/aura_grid.hpp"

namespace aurasim {

/// Searches the long runs of a grid's lists, such as a thousand providers of one aura in one cell.
///
/// A scan stops at the first emitter in range. But a unit that is just out of range of them all would test
/// every one, and a crowd of such units would cost as much as all pairs. So a long run gets a k-d tree, and a
/// search skips each box that is out of range, or whose emitters all come after one that it has found.
///
/// Providers move, so a tree lasts for one step of one tick. Most boxes are never looked into, so a node is
/// split only when a search first enters it. Each thread has its own trees, and needs no lock.
class CrowdTrees {
public:
    struct Result {
        EmitterId emitter = no_emitter;  ///< The run's first that gives its aura at that place.

        // These two are for a search that found none.
        std::int64_t nearest_squared = std::numeric_limits<std::int64_t>::max();  ///< None is nearer.
        double top_speed = 0;  ///< Of the run's emitters, in thousandths a tick. Only in a live grid.

        std::uint64_t tests = 0;
    };

    /// Call it whenever an emitter or a list may have changed.
    void clear();
    [[nodiscard]] bool empty() const { return trees_.empty(); }

    /// `run` is part of a list of `grid`. The recipient's own emitters are passed over.
    [[gnu::noinline]] Result search(const AuraGrid& grid, std::span<const EmitterId> run, Tick now,
                                    const UnitFacts& recipient);

private:
    struct Entry {
        Point at;
        UnitId provider = 0;
        std::uint32_t position = 0;  ///< In the run.
    };

    struct Node {
        Point low, high;  ///< The corners of the box around its entries.
        std::uint32_t begin = 0, end = 0;
        std::uint32_t first_position = 0;  ///< The lowest among its entries.
        std::uint32_t children = 0;        ///< The first of the two; 0 until it is split.

        [[nodiscard]] bool is_leaf() const { return end - begin <= 8 || low == high; }
    };

    struct Tree {
        const EmitterId* run = nullptr;
        std::uint32_t root = 0;
        double top_speed = 0;
    };

    /// One search on its way.
    struct Search {
        UnitId recipient = 0;
        Point at;
        std::int64_t area_squared = 0;
        std::uint32_t best_position = 0;
        Result result{};
    };

    Tree tree_of(const AuraGrid& grid, std::span<const EmitterId> run, Tick now);
    void add_node(std::uint32_t begin, std::uint32_t end);
    void split(std::uint32_t index);
    void visit(std::uint32_t index, Search& search);

    std::vector<Tree> trees_;  // Sorted by `run`.
    std::vector<Node> nodes_;
    std::vector<Entry> entries_;
};

}  // namespace aurasim

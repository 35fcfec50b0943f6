#pragma once

#include <map>
#include <optional>

#include "sim/world/spells/activation.hpp"
#include "sim/world/spells/target_tree.hpp"

namespace aurasim {

/// Runs a row's own selector, with the help of selectors.hpp.
///
/// It usually looks at each unit in range. In a crowd of healers, or of flames among friends, that would cost
/// all pairs. So once its searches have wasted about as much as a TargetTree costs, it builds one.
///
/// A finder lasts for one pulse step or one cast. While it does, no unit may move or appear. A unit's need
/// may grow only through the ability that has just selected it, or because it is that ability's caster and
/// pays.
class TargetFinder {
public:
    explicit TargetFinder(WorldState& state) : state_(state), found_(state.search.selected) {}

    /// The units that the ability acts on, in the order of comes_first(). A Spot gives the caster. A Target
    /// must have been checked. The result is valid until the next search.
    std::span<const NearbyUnit> select(const Activation& use);

    /// The same, but in place of a Target it finds the neediest unit that could be one.
    std::span<const NearbyUnit> select_for_autocast(const Activation& use);

private:
    /// Each kind has its own notes, so this bounds their memory. Any further kinds look at each unit in
    /// range.
    static constexpr std::size_t max_caster_kinds = 64;

    /// Casters of one kind want the same targets, and so share their notes.
    struct CasterKind {
        Rawcode alias;
        int rank = 0;
        int owner = 0;

        auto operator<=>(const CasterKind&) const = default;
    };

    /// A search for victims, or for the neediest.
    struct Query {
        const Activation& use;
        SpellArea area;
        std::size_t count = 0;
        std::optional<Gives> gives{};  ///< Empty in a search for victims.
        bool by_share = false;
    };

    [[nodiscard]] Amount need_of(const Query& query, Slot slot) const;
    void add(Slot slot);
    void find(const Query& query);
    void find_neediest(const Activation& use, std::size_t count);
    void scan_area(const Query& query);
    void search_tree(const Query& query, std::vector<TargetTree::Note>& notes);
    void build_tree();
    void mark_growing_needs(const Activation& use);
    std::span<const NearbyUnit> finish(const Activation& use);

    WorldState& state_;
    std::vector<Target>& found_;
    std::uint64_t wasted_ = 0;  // Work spent on units that were not chosen.
    std::optional<TargetTree> tree_;
    std::map<CasterKind, std::vector<TargetTree::Note>> notes_;
};

}  // namespace aurasim

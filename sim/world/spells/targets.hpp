#pragma once

#include <map>
#include <optional>

#include "sim/model/spells.hpp"
#include "sim/world/spells/target_tree.hpp"

namespace aurasim {

/// Finds the victims of a pulse, and the neediest units for an autocast or a statue.
///
/// It usually looks at each unit in range. In a crowd of healers, or of flames among friends, that would cost
/// all pairs. So once its searches have wasted about as much as a TargetTree costs, it builds one.
///
/// A finder lasts for one pulse step or one cast. While it does, no unit may move or appear. A need may grow
/// only because a pulse hurts the victims that were just found, or because that search's caster pays mana.
class TargetFinder {
public:
    explicit TargetFinder(WorldState& state) : state_(state) {}

    /// The units in the area for which is_victim() holds, by ascending id. Valid until the next search.
    std::span<const Target> victims(Slot caster, const AbilityCopy& pulse, const SpellArea& area);
    /// Up to `count` of the units in need that the spell could serve, in the order of comes_first(). Valid
    /// until the next search.
    std::span<const Target> neediest(Slot caster, const AbilityCopy& spell, const SpellArea& area,
                                     std::size_t count);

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

    struct Query {
        Slot caster;
        const AbilityCopy& ability;
        const SpellArea& area;
        std::size_t count;
        bool may_target_caster;
    };

    std::span<const Target> find(const Query& query);
    void scan_area(const Query& query);
    void search_tree(const Query& query, std::vector<TargetTree::Note>& notes);
    void build_tree();
    void mark_growing_needs(const Query& query);

    WorldState& state_;
    std::vector<Target> found_;
    std::uint64_t wasted_ = 0;  // Work spent on units that were not chosen.
    std::optional<TargetTree> tree_;
    std::map<CasterKind, std::vector<TargetTree::Note>> notes_;
};

}  // namespace aurasim

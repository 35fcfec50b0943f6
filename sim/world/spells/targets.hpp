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
/// A finder lasts for one pulse step or one cast. While it does, no unit may move or appear, and only the
/// caster and the targets of the last search may change.
class TargetFinder {
public:
    explicit TargetFinder(WorldState& state) : state_(state) {}

    /// All the victims, by ascending id. This and the next are valid until the next search.
    std::span<const Target> victims(Slot caster, const AbilityCopy& pulse, const SpellArea& area);
    /// Up to `count` of the units in need that the spell could serve, in the order of comes_first().
    std::span<const Target> neediest(Slot caster, const AbilityCopy& spell, const SpellArea& area,
                                     std::size_t count);

private:
    /// The notes take memory, so casters of any further ability, rank or owner look at each unit in range.
    static constexpr std::size_t max_note_lists = 64;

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

    WorldState& state_;
    std::vector<Target> found_;
    std::uint64_t wasted_ = 0;  // As World::work() counts it.
    std::optional<TargetTree> tree_;
    std::map<std::tuple<Rawcode, int, int>, std::vector<TargetTree::Note>> notes_;  // By alias, rank, owner.
};

}  // namespace aurasim

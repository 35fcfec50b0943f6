#include "sim/world/spells/targets.hpp"

#include <algorithm>

#include "sim/model/pulses.hpp"
#include "sim/world/buffs/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/nearby.hpp"

namespace aurasim {
namespace {

/// About what a TargetTree costs for each unit of the world, with the searches that split it.
constexpr std::uint64_t tree_work_per_unit = 200;

/// How much a unit needs an ability, given that the mask admits it. 0 if it is no target.
Amount need_for(const WorldState& state, const AbilityCopy& ability, Slot slot) {
    if (ability.pulse != nullptr) return can_be_victim(state.nature(state.units.body(slot))) ? one : zero;
    const Spell& spell = *ability.spell;
    const Rank& rank = ability.numbers();
    if (spell.action == Action::statue && holds_timed_buff(state, slot, spell.code, rank.buff)) return zero;
    const Amount need = need_of(spell, rank, health_of(state, slot));
    return is_in_need(need) ? need : zero;
}

}  // namespace

std::span<const Target> TargetFinder::victims(Slot caster, const AbilityCopy& pulse, const SpellArea& area) {
    return find({.caster = caster,
                 .ability = pulse,
                 .area = area,
                 .count = state_.units.size(),
                 .may_target_caster = false});
}

std::span<const Target> TargetFinder::neediest(Slot caster, const AbilityCopy& spell, const SpellArea& area,
                                               std::size_t count) {
    return find({caster, spell, area, count, can_target_its_caster(*spell.spell)});
}

std::span<const Target> TargetFinder::find(const Query& query) {
    found_.clear();
    if (!tree_ && wasted_ > state_.units.size() * tree_work_per_unit) build_tree();
    const CasterKind kind{query.ability.id(), query.ability.rank, query.area.caster.owner};
    if (tree_ && (notes_.size() < max_caster_kinds || notes_.contains(kind))) {
        search_tree(query, notes_[kind]);
    } else {
        scan_area(query);
    }

    const auto last = found_.begin() + static_cast<std::ptrdiff_t>(std::min(query.count, found_.size()));
    if (!std::ranges::is_sorted(found_, comes_first)) std::ranges::partial_sort(found_, last, comes_first);
    found_.erase(last, found_.end());
    if (tree_) mark_growing_needs(query);
    return found_;
}

void TargetFinder::scan_area(const Query& query) {
    const std::uint64_t work_before = state_.work;
    for (const NearbyUnit& unit : units_in(state_, query.area)) {
        if (unit.slot == query.caster && !query.may_target_caster) continue;
        if (const Amount need = need_for(state_, query.ability, unit.slot)) found_.push_back({need, unit});
    }
    wasted_ += state_.work - work_before - std::min(query.count, found_.size()) * work::nearby_unit;
}

void TargetFinder::search_tree(const Query& query, std::vector<TargetTree::Note>& notes) {
    // `need` restates SpellArea::covers() without the range, which the tree tests. Casters of one kind share
    // the notes, so it must not treat the caster specially. The caster is left out, and tested at the end.
    const SpellArea& area = query.area;
    const auto need = [&](Slot slot) {
        const Body& body = state_.units.body(slot);
        const Traits traits =
            state_.nature(body) | relation_to_other(state_.alliances, area.caster.owner, body.owner);
        return body.present && area.filter.admits(traits) ? need_for(state_, query.ability, slot) : zero;
    };
    tree_->search({.centre = area.caster.at,
                   .area_squared = area.area_squared,
                   .count = query.count,
                   .excluded = area.caster.id,
                   .need = need,
                   .notes = notes,
                   .found = found_,
                   .work = state_.work});
    if (!query.may_target_caster || !area.covers(area.caster, state_.alliances)) return;
    if (const Amount own_need = need_for(state_, query.ability, query.caster))
        found_.push_back({own_need, {area.caster.id, query.caster, area.caster.at}});
}

void TargetFinder::build_tree() {
    std::vector<NearbyUnit> units;
    units.reserve(state_.units.size());
    state_.units.for_each([&](Slot slot) {
        const Body& body = state_.units.body(slot);
        if (body.present) units.push_back({body.id, slot, state_.position(body)});
    });
    tree_.emplace(std::move(units));
    state_.work += 2 * state_.units.size() * work::scanned_unit;
}

/// A need grows when a victim loses life or a caster pays mana. A switched flame pays just before its search.
/// Marking it afterwards is soon enough, because a search for victims reads no mana.
/// A need that shrinks is not marked, since a note is only an upper bound.
void TargetFinder::mark_growing_needs(const Query& query) {
    const Pulse* pulse = query.ability.pulse;
    const bool pays = pulse != nullptr ? pulse->is_switched : !found_.empty();
    if (pays) tree_->mark_changed({query.area.caster.id, query.caster, query.area.caster.at});
    if (pulse == nullptr) return;
    for (const Target& victim : found_) tree_->mark_changed(victim.unit);
    state_.work += found_.size() * work::nearby_unit;
}

}  // namespace aurasim

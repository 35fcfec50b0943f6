#include "sim/world/spells/targets.hpp"

#include <algorithm>

#include "sim/base/overloaded.hpp"
#include "sim/model/pulses.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/nearby.hpp"
#include "sim/world/spells/selectors.hpp"

namespace aurasim {
namespace {

/// About what a TargetTree costs for each unit of the world, with the searches that split it.
constexpr std::uint64_t tree_work_per_unit = 100;

}  // namespace

std::span<const NearbyUnit> TargetFinder::select(const Activation& use) {
    found_.clear();
    std::visit(
        Overloaded{
            [&](const part::Self& /*self*/) { add(use.caster); },
            [&](const part::Target& /*target*/) { add(target_of(state_, use).value()); },
            [&](const part::Spot& /*spot*/) { add(use.caster); },
            [&](const part::Around& /*around*/) {
                if (selects_only_its_caster(use.row(), use.rank())) return add(use.caster);
                for (const NearbyUnit& unit : units_in(state_, area_of(state_, use)))
                    found_.push_back({one, unit});
            },
            [&](const part::Victims& /*victims*/) {
                find({use, area_of(state_, use), state_.units.size()});
            },
            [&](const part::Neediest& neediest) { find_neediest(use, count_of(neediest, use.rank())); },
            [&](const auto& other) {
                for (const NearbyUnit& unit : select_units(state_, action_of(state_, use), other))
                    found_.push_back({one, unit});
            },
        },
        selector_at(use.row(), use.rank()));
    return finish(use);
}

std::span<const NearbyUnit> TargetFinder::select_for_autocast(const Activation& use) {
    if (aim_of(use.row(), use.rank()) != Aim::unit) return select(use);
    found_.clear();
    find_neediest(use, 1);
    return finish(use);
}

std::span<const NearbyUnit> TargetFinder::finish(const Activation& use) {
    mark_growing_needs(use);
    std::vector<NearbyUnit>& chosen = state_.search.chosen;
    chosen.resize(found_.size());
    std::ranges::transform(found_, chosen.begin(), &Target::unit);
    return chosen;
}

/// How much a unit needs the ability, given that the mask admits it. 0 if it is no target.
[[gnu::flatten]] Amount TargetFinder::need_of(const Query& query, Slot slot) const {
    if (!query.gives) return can_be_victim(state_.nature(state_.units.body(slot))) ? one : zero;
    const AbilityRow& row = query.use.row();
    if (row.has<part::Neediest>() &&
        find_timed_buff(state_, slot, row.code, query.use.rank().buff) != nullptr)
        return zero;
    // A pool that the ability does not fill is not read.
    const DerivedStats& stats = state_.stats(slot);
    const Health health{query.gives->life || query.by_share ? life_of(state_, slot) : stats.max_life,
                        stats.max_life, query.gives->mana ? mana_of(state_, slot) : stats.max_mana,
                        stats.max_mana};
    const Amount need = query.gives->need_of(health);
    if (!is_in_need(need)) return zero;
    return query.by_share ? lacking_share(health) : need;
}

void TargetFinder::add(Slot slot) {
    found_.push_back({one, state_.locate(slot)});
}

void TargetFinder::find_neediest(const Activation& use, std::size_t count) {
    const auto* cast = use.row().find<part::Cast>();
    const bool by_share =
        cast != nullptr && cast->autocasts_by_share && state_.rules->corrections().heal_takes_least_share;
    find({use, area_of(state_, use), count, what_it_gives(use.row(), use.rank()), by_share});
}

void TargetFinder::find(const Query& query) {
    if (!tree_ && wasted_ > state_.units.size() * tree_work_per_unit) build_tree();
    const CasterKind kind{query.use.ability.id(), query.use.ability.rank, query.area.caster.owner};
    if (tree_ && (notes_.size() < max_caster_kinds || notes_.contains(kind))) {
        search_tree(query, notes_[kind]);
    } else {
        scan_area(query);
    }

    const auto last = found_.begin() + static_cast<std::ptrdiff_t>(std::min(query.count, found_.size()));
    if (!std::ranges::is_sorted(found_, comes_first)) std::ranges::partial_sort(found_, last, comes_first);
    found_.erase(last, found_.end());
}

void TargetFinder::scan_area(const Query& query) {
    const std::uint64_t work_before = state_.work;
    for (const NearbyUnit& unit : units_in(state_, query.area)) {
        if (unit.slot == query.use.caster && !can_select_its_caster(query.use.row())) continue;
        if (const Amount need = need_of(query, unit.slot)) found_.push_back({need, unit});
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
        return body.present && area.filter.admits(traits) &&
                       is_on_side(area.side, area.caster.owner, body.owner, state_.alliances)
                   ? need_of(query, slot)
                   : zero;
    };
    tree_->search({.area = area,
                   .widest_edge = state_.rules->widest_edge(),
                   .count = query.count,
                   .excluded = area.caster.id,
                   .need = need,
                   .notes = notes,
                   .found = found_,
                   .work = state_.work});
    if (!can_select_its_caster(query.use.row()) || !area.covers(area.caster, state_.alliances)) return;
    if (const Amount own_need = need_of(query, query.use.caster))
        found_.push_back({own_need, state_.locate(query.use.caster)});
}

void TargetFinder::build_tree() {
    std::vector<NearbyUnit> units;
    units.reserve(state_.units.size());
    state_.units.for_each([&](Slot slot) {
        const Body& body = state_.units.body(slot);
        if (body.present) units.push_back(state_.locate(slot));
    });
    tree_.emplace(std::move(units));
    state_.work += 2 * state_.units.size() * work::scanned_unit;
}

/// A need grows when a victim loses life or a caster pays mana. A switched flame pays just before its search.
/// Marking it afterwards is soon enough, because a search for victims reads no mana.
/// A need that shrinks is not marked, since a note is only an upper bound.
void TargetFinder::mark_growing_needs(const Activation& use) {
    if (!tree_) return;
    const bool pays = use.row().has_upkeep() || (use.row().has<part::Cast>() && !found_.empty());
    if (pays) tree_->mark_changed(state_.locate(use.caster));
    if (!use.row().has<part::Damage>()) return;
    for (const Target& victim : found_) tree_->mark_changed(victim.unit);
    state_.work += found_.size() * work::nearby_unit;
}

}  // namespace aurasim

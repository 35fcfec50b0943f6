#include "sim/world/spells/target_tree.hpp"
#include "sim/base/index_filter.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace aurasim {
namespace {

// While a search runs, `found` is a heap with its least needy target in front.
bool is_worth_keeping(const Target& target, const TargetTree::Search& search) {
    return target.need > zero &&
           (search.found.size() < search.count || comes_first(target, search.found.front()));
}

void keep_target(const Target& target, const TargetTree::Search& search) {
    search.found.push_back(target);
    std::ranges::push_heap(search.found, comes_first);
    if (search.found.size() <= search.count) return;
    std::ranges::pop_heap(search.found, comes_first);
    search.found.pop_back();
}

}  // namespace

TargetTree::TargetTree(std::vector<NearbyUnit> units) : units_(std::move(units)) {
    add_box(0, static_cast<std::uint32_t>(units_.size()));
}

void TargetTree::search(const Search& search) {
    ++searches_;
    search.notes.resize(boxes_.size());
    if (!units_.empty()) visit(0, search);
}

void TargetTree::mark_changed(const NearbyUnit& unit) {
    for (std::uint32_t index = 0;;) {
        Box& box = boxes_[index];
        box.changed_after_search = searches_;
        if (box.children == 0) return;
        index = box.children + (box.cut().leaves_in_first_child(unit) ? 0 : 1);
    }
}

/// A box is cut across the middle of its longer side. Each cut halves a side, which bounds the depth.
TargetTree::Cut TargetTree::Box::cut() const {
    const Distance width = high[by_x] - low[by_x];
    const Distance height = high[by_y] - low[by_y];
    const std::size_t axis = width + height == 0 ? by_id : (width >= height ? by_x : by_y);
    return {axis, std::midpoint(low[axis], high[axis])};
}

std::span<NearbyUnit> TargetTree::units_of(const Box& box) {
    return std::span(units_).subspan(box.begin, box.end - box.begin);
}

void TargetTree::add_box(std::uint32_t begin, std::uint32_t end) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    Box box{{most, most, most}, {-most, -most, -most}, begin, end};
    const auto widen = [&](std::size_t axis, std::int64_t key) {
        box.low[axis] = std::min(box.low[axis], key);
        box.high[axis] = std::max(box.high[axis], key);
    };
    for (const NearbyUnit& unit : units_of(box)) {
        widen(by_x, unit.at.x);
        widen(by_y, unit.at.y);
        widen(by_id, unit.id);
    }
    boxes_.push_back(box);
}

void TargetTree::split(std::uint32_t index) {
    const Box box = boxes_[index];
    // A partition with no branch, since the side that a unit falls on is random.
    const Cut cut = box.cut();
    std::uint32_t second = box.begin;
    for (NearbyUnit& unit : units_of(box)) {
        const unsigned is_first = one_if(cut.leaves_in_first_child(unit));
        std::swap(unit, units_[second]);
        second += is_first;
    }
    boxes_[index].children = static_cast<std::uint32_t>(boxes_.size());
    add_box(box.begin, second);
    add_box(second, box.end);
}

Target TargetTree::best_possible_in(std::uint32_t index, const Search& search) const {
    const Note& note = search.notes[index];
    if (note.noted_in_search <= boxes_[index].changed_after_search)
        return {Amount::whole(limits::amount), {}};
    return {note.need, {note.unit, {}, {}}};
}

void TargetTree::visit(std::uint32_t index, const Search& search) {
    search.work += work::target_box;
    const Box& box = boxes_[index];
    const Point nearest{static_cast<std::int32_t>(
                            std::clamp<Distance>(search.area.caster.at.x, box.low[by_x], box.high[by_x])),
                        static_cast<std::int32_t>(
                            std::clamp<Distance>(search.area.caster.at.y, box.low[by_y], box.high[by_y]))};
    if (!search.area.contains(nearest, search.widest_edge)) return;
    if (!is_worth_keeping(best_possible_in(index, search), search)) return;
    const Target bound = box.is_leaf() ? visit_units(index, search) : visit_children(index, search);
    search.notes[index] = {bound.need, bound.unit.id, searches_};
}

Target TargetTree::visit_children(std::uint32_t index, const Search& search) {
    if (boxes_[index].children == 0) {
        split(index);
        search.notes.resize(boxes_.size());
        search.work += units_of(boxes_[index]).size() * work::scanned_unit;
    }
    std::uint32_t first = boxes_[index].children;
    std::uint32_t second = first + 1;
    if (comes_first(best_possible_in(second, search), best_possible_in(first, search)))
        std::swap(first, second);
    visit(first, search);
    visit(second, search);
    return std::min(best_possible_in(first, search), best_possible_in(second, search), comes_first);
}

Target TargetTree::visit_units(std::uint32_t index, const Search& search) {
    Target neediest;
    for (const NearbyUnit& unit : units_of(boxes_[index])) {
        search.work += work::nearby_unit;
        const Target target{search.need(unit.slot), unit};
        neediest = std::min(neediest, target, comes_first);
        if (unit.id != search.excluded && search.area.contains(unit.at, unit.edge) &&
            is_worth_keeping(target, search)) {
            keep_target(target, search);
        }
    }
    return neediest;
}

}  // namespace aurasim

#include "sim/world/grid/cell_list_editor.hpp"

#include <tuple>

namespace aurasim {

std::size_t CellListEditor::apply(CellLists& cells, std::span<const EmitterCircle> circles) {
    if (edits_.empty()) return 0;
    std::size_t handled = edits_.size() * std::bit_width(edits_.size());
    is_removed_.resize(circles.size());
    std::ranges::sort(edits_, [](const Edit& left, const Edit& right) {
        if (left.cell != right.cell) return left.cell < right.cell;
        return std::tuple(left.entry.run_key, left.provider) <
               std::tuple(right.entry.run_key, right.provider);
    });
    for (std::size_t first = 0, end = 0; first < edits_.size(); first = end) {
        while (end < edits_.size() && edits_[end].cell == edits_[first].cell) ++end;
        // The edited cells lie far apart, so prefetch those of later edits.
        constexpr std::size_t ahead = 4;
        if (end + 2 * ahead < edits_.size()) {
            prefetch(&cells[edits_[end + 2 * ahead].cell]);
            const CellList coming = cells.list(edits_[end + ahead].cell);
            coming.prefetch_masks();
            prefetch(coming.run_lengths());
        }
        rewrite_list(cells, std::span(edits_).subspan(first, end - first), circles);
        handled += cells.list(edits_[first].cell).size();
    }
    edits_.clear();
    return handled;
}

void CellListEditor::rewrite_list(CellLists& cells, std::span<const Edit> edits,
                                  std::span<const EmitterCircle> circles) {
    const auto removals =
        edits.first(static_cast<std::size_t>(std::ranges::count(edits, false, &Edit::adds)));
    auto addition = edits.begin() + std::ssize(removals);
    for (const Edit& edit : removals) is_removed_[edit.entry.emitter] = true;

    const auto goes_before = [&](const Edit& added, const CellLists::Entry& kept) {
        if (added.entry.run_key != kept.run_key) return added.entry.run_key < kept.run_key;
        return added.provider <= circles[kept.emitter].lead.provider;
    };
    const CellList old = cells.list(edits.front().cell);
    merged_.resize(std::max<std::size_t>(merged_.size(), old.size() + edits.size()));
    CellLists::Entry* next = merged_.data();
    for (std::size_t index = 0; index < old.size(); ++index) {
        const CellLists::Entry kept{old.emitters()[index], old.audiences()[index], old.filters()[index],
                                    old.run_keys()[index]};
        if (is_removed_[kept.emitter]) continue;
        for (; addition != edits.end() && goes_before(*addition, kept); ++addition) *next++ = addition->entry;
        *next++ = kept;
    }
    for (; addition != edits.end(); ++addition) *next++ = addition->entry;

    for (const Edit& edit : removals) is_removed_[edit.entry.emitter] = false;
    cells.assign(edits.front().cell, {merged_.data(), next});
}

}  // namespace aurasim

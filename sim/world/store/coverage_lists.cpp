// Brings a Coverage's lists in line with its emitters.
#include <tuple>

#include "sim/world/store/coverage.hpp"

namespace aurasim {

void Coverage::settle(const Ruleset& rules, const Alliances& alliances) {
    if (audiences_are_stale_) reconsider_audiences(rules, alliances);
    for (const EmitterId id : changed_) list_edits(id);
    changed_.clear();
    std::ranges::sort(edits_, [](const Edit& left, const Edit& right) {
        if (left.cell != right.cell) return left.cell < right.cell;
        return std::tuple(left.entry.key, left.provider) < std::tuple(right.entry.key, right.provider);
    });
    for (std::size_t first = 0, end = 0; first < edits_.size(); first = end) {
        while (end < edits_.size() && edits_[end].cell == edits_[first].cell) ++end;
        // The cells are ascending, but far apart.
        constexpr std::size_t ahead = 4;
        if (end + 2 * ahead < edits_.size()) {
            prefetch(&cells_[edits_[end + 2 * ahead].cell]);
            const Listing coming = cells_.listing(edits_[end + ahead].cell);
            coming.prefetch_for_sifting();
            prefetch(coming.runs());
        }
        edit_cell(std::span(edits_).subspan(first, end - first));
    }
    edits_.clear();
}

void Coverage::reconsider_audiences(const Ruleset& rules, const Alliances& alliances) {
    audiences_are_stale_ = false;
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        Emitter& emitter = emitters_[id];
        const Owners audience = alliances.audience(emitter.owner, rules.aura(beacons_[id].lead.aura).filter);
        if (audience == emitter.audience) continue;
        emitter.audience = audience;
        // It leaves every list, and joins again with its new audience.
        list_removals(id, {});
        emitter.listed = {};
        if (emitter.in_use) note_change(id);
    }
}

void Coverage::list_removals(EmitterId id, const grid::Box& except) {
    const Emitter& emitter = emitters_[id];
    emitter.listed.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        edits_.push_back({cells_.cell(column, row, emitter.level), false, 0, {.emitter = id}});
    });
}

void Coverage::list_edits(EmitterId id) {
    Emitter& emitter = emitters_[id];
    list_removals(id, emitter.box);
    emitter.box.for_each_outside(emitter.listed, [&](std::uint32_t column, std::uint32_t row) {
        edits_.push_back({cells_.cell(column, row, emitter.level),
                          true,
                          beacons_[id].lead.provider,
                          {id, emitter.audience, emitter.filter.bits(), emitter.key}});
    });
    emitter.listed = emitter.box;
    emitter.changed = false;
    if (!emitter.in_use) free_.push_back(id);
}

void Coverage::edit_cell(std::span<const Edit> edits) {
    // Those that leave have no key and no provider, and so come first.
    const auto leaving =
        edits.first(static_cast<std::size_t>(std::ranges::count(edits, false, &Edit::joins)));
    auto joining = edits.begin() + std::ssize(leaving);
    for (const Edit& edit : leaving) is_leaving_[edit.entry.emitter] = true;

    const Listing old = cells_.listing(edits.front().cell);
    merged_.resize(std::max<std::size_t>(merged_.size(), old.size() + edits.size()));
    CellLists::Entry* next = merged_.data();
    for (std::size_t index = 0; index < old.size(); ++index) {
        const CellLists::Entry kept{old.emitters()[index], old.audiences()[index], old.filters()[index],
                                    old.keys()[index]};
        if (is_leaving_[kept.emitter]) continue;
        for (; joining != edits.end() && joining->entry.key <= kept.key; ++joining) {
            if (joining->entry.key == kept.key && joining->provider > beacons_[kept.emitter].lead.provider) {
                break;
            }
            *next++ = joining->entry;
        }
        *next++ = kept;
    }
    for (; joining != edits.end(); ++joining) *next++ = joining->entry;

    for (const Edit& edit : leaving) is_leaving_[edit.entry.emitter] = false;
    cells_.assign(edits.front().cell, {merged_.data(), next});
}

}  // namespace aurasim

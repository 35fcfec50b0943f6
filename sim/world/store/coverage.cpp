#include "sim/world/store/coverage.hpp"

#include <tuple>
#include <utility>

namespace aurasim {

EmitterId Coverage::add(EmitterId chain, const Ruleset& rules, AuraId aura, UnitId provider, int owner,
                        const Whereabouts& where, Tick now) {
    const Distance reach = rules.aura(aura).reach;
    const unsigned level = grid::level_for(reach);
    make_room(level, now);
    if (free_.empty()) {
        free_.push_back(static_cast<EmitterId>(emitters_.size()));
        emitters_.emplace_back();
        beacons_.emplace_back();
        is_changed_.push_back(false);
    }
    const EmitterId id = free_.back();
    free_.pop_back();
    beacons_[id] = {where.at, where.presence[day_], provider};
    emitters_[id] = {.box = grid::Box::around(where.at, reach, level),
                     .reach = reach,
                     .presence = where.presence,
                     .aura = aura,
                     .next = chain,
                     .owner = static_cast<std::uint8_t>(owner),
                     .level = static_cast<std::uint8_t>(level),
                     .in_use = true};
    is_changed_[id] = true;
    changed_.push_back(id);
    set_walk(id, where.walk);
    enter_cells(id, now);
    mark_disturbed(id);
    return id;
}

void Coverage::remove(EmitterId chain, Tick now) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        leave_cells(id, now);
        mark_disturbed(id);
        relist(id);
        set_walk(id, no_walk);
        emitters_[id].in_use = false;
        --levels_[emitters_[id].level].emitters;
    }
}

void Coverage::update(EmitterId chain, const Whereabouts& where, Tick now) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        Emitter& emitter = emitters_[id];
        leave_cells(id, now);
        mark_disturbed(id);
        const grid::Box box = grid::Box::around(where.at, emitter.reach, emitter.level);
        if (box != emitter.box) relist(id);
        emitter.box = box;
        emitter.presence = where.presence;
        beacons_[id].at = where.at;
        beacons_[id].active_until = where.presence[day_];
        set_walk(id, where.walk);
        enter_cells(id, now);
        mark_disturbed(id);
    }
}

void Coverage::disturb(EmitterId chain) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) mark_disturbed(id);
}

void Coverage::set_daylight(bool day, Tick now) {
    day_ = day;
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        if (!emitters_[id].in_use || !emitters_[id].presence.varies()) continue;
        leave_cells(id, now);
        beacons_[id].active_until = emitters_[id].presence[day];
        enter_cells(id, now);
        mark_disturbed(id);
    }
}

void Coverage::follow(const Walks& walks, Tick moves, Tick now) {
    constexpr std::size_t look_ahead = 8;
    for (std::size_t index = 0; index < walkers_.size(); ++index) {
        if (index + 2 * look_ahead < walkers_.size()) {
            prefetch(&emitters_[walkers_[index + 2 * look_ahead]]);
            prefetch(&walks[emitters_[walkers_[index + look_ahead]].walk]);
        }
        const EmitterId id = walkers_[index];
        Emitter& emitter = emitters_[id];
        const Point at = walks[emitter.walk].position(moves);
        beacons_[id].at = at;
        const grid::Box box = grid::Box::around(at, emitter.reach, emitter.level);
        if (box == emitter.box) continue;
        leave_cells(id, now);
        relist(id);
        // Walkers in the cells that it stays in have it in their forecasts, and it reaches none in those it
        // left.
        disturbances_.mark_entered(std::exchange(emitter.box, box), box, emitter.level);
        enter_cells(id, now);
    }
}

void Coverage::enter_cells(EmitterId id, Tick now) {
    const Emitter& emitter = emitters_[id];
    const Tick restless_until = last_fade(emitter.presence, now);
    emitter.box.for_each([&](std::uint32_t column, std::uint32_t row) {
        Cell& cell = cells_[cell_index(column, row, emitter.level)];
        cell.restless_until = std::max(cell.restless_until, restless_until);
        cell.walkers += emitter.walk != no_walk ? 1 : 0;
    });
}

void Coverage::leave_cells(EmitterId id, Tick now) {
    const Emitter& emitter = emitters_[id];
    emitter.box.for_each([&](std::uint32_t column, std::uint32_t row) {
        Cell& cell = cells_[cell_index(column, row, emitter.level)];
        cell.restless_until = std::max(cell.restless_until, now);
        cell.walkers -= emitter.walk != no_walk ? 1 : 0;
    });
}

void Coverage::relist(EmitterId id) {
    const Emitter& emitter = emitters_[id];
    if (is_changed_[id]) return;
    is_changed_[id] = true;
    changed_.push_back(id);
    emitter.box.for_each([&](std::uint32_t column, std::uint32_t row) {
        edits_.push_back({cell_index(column, row, emitter.level), 0, {.emitter = no_emitter}});
    });
}

void Coverage::set_walk(EmitterId id, WalkId walk) {
    Emitter& emitter = emitters_[id];
    if (emitter.walk == no_walk && walk != no_walk) {
        emitter.walker_index = static_cast<std::uint32_t>(walkers_.size());
        walkers_.push_back(id);
    } else if (emitter.walk != no_walk && walk == no_walk) {
        emitters_[walkers_.back()].walker_index = emitter.walker_index;
        walkers_[emitter.walker_index] = walkers_.back();
        walkers_.pop_back();
    }
    emitter.walk = walk;
}

void Coverage::make_room(unsigned level, Tick now) {
    constexpr std::size_t cells_per_emitter = 4;
    constexpr unsigned least_side_bits = 3;  // A box must not wrap onto itself.
    const unsigned most_side_bits = 31 - grid::shift(level);
    Level& grown = levels_[level];
    ++grown.emitters;
    const bool in_use = (levels_in_use_ >> level & 1U) != 0;
    const bool crowded = grown.emitters * cells_per_emitter > std::size_t{1} << (2 * grown.side_bits);
    if (in_use && (!crowded || grown.side_bits == most_side_bits)) return;

    grown.side_bits = std::min(most_side_bits, std::max(least_side_bits, grown.side_bits + 1));
    levels_in_use_ |= 1U << level;
    regrown_at_ = now;
    std::uint32_t cell_count = 0;
    for (Level& table : levels_) {
        table.first_cell = cell_count;
        cell_count += 1U << (2 * table.side_bits);
    }
    cells_.assign(cell_count, {});
    entries_ = {};
    edits_.clear();
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        if (!emitters_[id].in_use) continue;
        if (!is_changed_[id]) changed_.push_back(id);
        is_changed_[id] = true;
        enter_cells(id, now);
    }
}

void Coverage::settle() {
    for (const EmitterId id : changed_) {
        const Emitter& emitter = emitters_[id];
        if (!emitter.in_use) continue;
        emitter.box.for_each([&](std::uint32_t column, std::uint32_t row) {
            edits_.push_back({cell_index(column, row, emitter.level),
                              beacons_[id].provider,
                              {id, emitter.aura, emitter.owner}});
        });
    }
    std::ranges::sort(edits_, {}, [](const Edit& edit) {
        return std::tuple(edit.cell, edit.entry.aura, edit.entry.owner, edit.provider);
    });
    for (std::size_t first = 0, end = 0; first < edits_.size(); first = end) {
        while (end < edits_.size() && edits_[end].cell == edits_[first].cell) ++end;
        // The cells are ascending, but far apart.
        constexpr std::size_t ahead = 8;
        if (end + 2 * ahead < edits_.size()) {
            prefetch(&cells_[edits_[end + 2 * ahead].cell]);
            prefetch_ends(entries_[cells_[edits_[end + ahead].cell].entries]);
        }
        rebuild_cell(std::span(edits_).subspan(first, end - first));
    }
    for (const EmitterId id : changed_) {
        is_changed_[id] = false;
        if (!emitters_[id].in_use) free_.push_back(id);
    }
    changed_.clear();
    edits_.clear();
}

void Coverage::rebuild_cell(std::span<const Edit> edits) {
    Cell& cell = cells_[edits.front().cell];
    const auto key = [&](const Entry& entry) {
        return std::tuple(entry.aura, entry.owner, beacons_[entry.emitter].provider);
    };
    auto edit =
        std::ranges::find_if(edits, [](const Edit& each) { return each.entry.emitter != no_emitter; });
    merged_.clear();
    for (const Entry& kept : entries_[cell.entries]) {
        if (is_changed_[kept.emitter]) continue;
        for (; edit != edits.end() && key(edit->entry) < key(kept); ++edit) merged_.push_back(edit->entry);
        merged_.push_back(kept);
    }
    for (; edit != edits.end(); ++edit) merged_.push_back(edit->entry);

    const Entry* after = nullptr;
    for (auto entry = merged_.rbegin(); entry != merged_.rend(); after = &*entry++) {
        entry->run = after != nullptr && after->aura == entry->aura && after->owner == entry->owner
                         ? after->run + 1
                         : 1;
    }
    entries_.assign(cell.entries, merged_);
}

}  // namespace aurasim

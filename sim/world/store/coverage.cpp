// The emitters of a Coverage, and what their changes do to the cells. coverage_lists.cpp edits the lists.
#include "sim/world/store/coverage.hpp"

#include <utility>

namespace aurasim {

EmitterId Coverage::add(EmitterId chain, const Ruleset& rules, Lead lead, const Alliances& alliances,
                        int owner, const Whereabouts& where, Tick now) {
    const Aura& aura = rules.aura(lead.aura);
    const unsigned level = std::max(grid::level_for(aura.reach), is_live() ? grid::live_level : 0);
    make_room(level, now);
    if (free_.empty()) {
        free_.push_back(static_cast<EmitterId>(emitters_.size()));
        emitters_.emplace_back();
        beacons_.emplace_back();
        if (is_live()) courses_.emplace_back();
        is_leaving_.push_back(false);
    }
    const EmitterId id = free_.back();
    free_.pop_back();
    beacons_[id] = {where.at, aura.area_squared, lead, aura.group, where.presence[day_]};
    emitters_[id] = {.box = grid::Box::around(where.at, aura.reach, level),
                     .listed = {},
                     .reach = aura.reach,
                     .presence = where.presence,
                     .audience = alliances.audience(owner, aura.filter),
                     .filter = aura.filter.nature(),
                     .key = static_cast<std::uint32_t>(lead.aura * Alliances::most_slots) +
                            static_cast<std::uint32_t>(owner),
                     .next = chain,
                     .owner = static_cast<std::uint8_t>(owner),
                     .level = static_cast<std::uint8_t>(level),
                     .in_use = true};
    note_change(id);
    set_walk(id, where.walk);
    enter_cells(emitters_[id], {}, now);
    return id;
}

void Coverage::remove(EmitterId chain, Tick now) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        Emitter& emitter = emitters_[id];
        leave_cells(emitter, {}, now);
        set_walk(id, nullptr);
        emitter.box = {};
        emitter.in_use = false;
        note_change(id);
        --emitters_at_level_[emitter.level];
    }
}

void Coverage::update(EmitterId chain, const Whereabouts& where, Tick now) {
    // As after most strikes.
    if (chain == no_emitter || is_at(chain, where)) return;
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        Emitter& emitter = emitters_[id];
        leave_cells(emitter, {}, now);
        emitter.box = grid::Box::around(where.at, emitter.reach, emitter.level);
        if (emitter.box != emitter.listed) note_change(id);
        emitter.presence = where.presence;
        beacons_[id].at = where.at;
        beacons_[id].active_until = where.presence[day_];
        set_walk(id, where.walk);
        enter_cells(emitter, {}, now);
    }
}

bool Coverage::is_at(EmitterId id, const Whereabouts& where) const {
    const Emitter& emitter = emitters_[id];
    if (emitter.presence != where.presence || beacons_[id].at != where.at) return false;
    if (where.walk == nullptr || emitter.mover == no_mover) {
        return where.walk == nullptr && emitter.mover == no_mover;
    }
    return movers_[emitter.mover].walk.goes_like(*where.walk);
}

void Coverage::set_pace(EmitterId chain, const Walk& walk) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        const Emitter& emitter = emitters_[id];
        movers_[emitter.mover].walk = walk;
        if (!is_live()) continue;
        courses_[id].velocity = walk.velocity();
        emitter.box.for_each([&](std::uint32_t column, std::uint32_t row) { disturb(emitter, column, row); });
    }
}

void Coverage::set_daylight(bool day, Tick now) {
    day_ = day;
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        const Emitter& emitter = emitters_[id];
        if (!emitter.in_use || !emitter.presence.varies()) continue;
        leave_cells(emitter, {}, now);
        beacons_[id].active_until = emitter.presence[day];
        enter_cells(emitter, {}, now);
    }
}

void Coverage::alliances_changed() {
    audiences_are_stale_ = true;
    if (is_live()) disturbances_.mark_everywhere();
}

void Coverage::follow(std::size_t begin, std::size_t end, Tick moves, std::vector<std::uint32_t>& crossing) {
    constexpr std::size_t ahead = 12;
    crossing.reserve(std::bit_ceil(end - begin));
    const Mover* const movers = movers_.data();
    Beacon* const beacons = beacons_.data();
    for (std::size_t index = begin; index < end; ++index) {
        prefetch(&beacons[movers[std::min(index + ahead, end - 1)].emitter]);
        const Mover& mover = movers[index];
        const Point at = mover.walk.position(moves);
        beacons[mover.emitter].at = at;
        if (!mover.leeway.holds(at)) crossing.push_back(static_cast<std::uint32_t>(index));
    }
}

void Coverage::change_cells(std::span<const std::uint32_t> crossing, Tick now) {
    const auto change = [&](std::uint32_t index) {
        Mover& mover = movers_[index];
        Emitter& emitter = emitters_[mover.emitter];
        const Point at = beacons_[mover.emitter].at;
        mover.leeway = {at, emitter.reach, emitter.level};
        // Walkers in the cells that it stays in have it in their forecasts.
        const grid::Box box = grid::Box::around(at, emitter.reach, emitter.level);
        leave_cells(emitter, box, now);
        enter_cells(emitter, std::exchange(emitter.box, box), now);
        note_change(mover.emitter);
    };
    for_each_ahead(
        crossing, [&](std::uint32_t index) { prefetch(&movers_[index].emitter); },
        [&](std::uint32_t index) { prefetch_emitter(movers_[index].emitter); }, change);
}

void Coverage::enter_cells(const Emitter& emitter, const grid::Box& except, Tick now) {
    const Tick restless_until = last_fade(emitter.presence, now);
    emitter.box.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        CellLists::Cell& cell = cells_[cells_.cell(column, row, emitter.level)];
        cell.restless_until = std::max(cell.restless_until, restless_until);
        cell.walkers += emitter.mover != no_mover ? 1 : 0;
        disturb(emitter, column, row);
    });
}

void Coverage::leave_cells(const Emitter& emitter, const grid::Box& except, Tick now) {
    emitter.box.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        CellLists::Cell& cell = cells_[cells_.cell(column, row, emitter.level)];
        cell.restless_until = std::max(cell.restless_until, now);
        cell.walkers -= emitter.mover != no_mover ? 1 : 0;
        disturb(emitter, column, row);
    });
}

void Coverage::disturb(const Emitter& emitter, std::uint32_t column, std::uint32_t row) {
    if (is_live()) disturbances_.mark(column, row, emitter.level, emitter.audience);
}

void Coverage::note_change(EmitterId id) {
    if (!std::exchange(emitters_[id].changed, true)) changed_.push_back(id);
}

void Coverage::set_walk(EmitterId id, const Walk* walk) {
    Emitter& emitter = emitters_[id];
    if (is_live()) courses_[id] = {walk != nullptr ? walk->velocity() : Path::Velocity(), emitter.reach};
    if (walk != nullptr) {
        if (emitter.mover == no_mover) {
            emitter.mover = static_cast<std::uint32_t>(movers_.size());
            movers_.emplace_back();
        }
        movers_[emitter.mover] = {*walk, {beacons_[id].at, emitter.reach, emitter.level}, id};
    } else if (emitter.mover != no_mover) {
        emitters_[movers_.back().emitter].mover = emitter.mover;
        movers_[std::exchange(emitter.mover, no_mover)] = movers_.back();
        movers_.pop_back();
    }
}

void Coverage::make_room(unsigned level, Tick now) {
    if (!cells_.make_room(level, ++emitters_at_level_[level])) return;
    regrown_at_ = now;
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        emitters_[id].listed = {};
        if (!emitters_[id].in_use) continue;
        note_change(id);
        enter_cells(emitters_[id], {}, now);
    }
}

}  // namespace aurasim

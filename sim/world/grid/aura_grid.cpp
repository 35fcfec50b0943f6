#include "sim/world/grid/aura_grid.hpp"

#include <utility>

#include "sim/model/reach.hpp"

namespace aurasim {
namespace {

/// The last tick at which a provider fades by itself, or `now` if that is later.
Tick last_fade(VisibleUntil until, Tick now) {
    return std::max({now, until.night == never ? 0 : until.night, until.day == never ? 0 : until.day});
}

}  // namespace

EmitterId AuraGrid::add(EmitterId chain, const Ruleset& rules, Lead lead, const Alliances& alliances,
                        int owner, const ProviderState& provider, Tick now) {
    const Aura& aura = rules.aura(lead.aura);
    const Distance radius = std::min(aura.reach + widest_edge_, widest_radius);
    const unsigned level = std::max(grid::level_for(radius), is_live() ? grid::live_level : 0);
    make_room(level, now);
    if (free_.empty()) {
        free_.push_back(static_cast<EmitterId>(emitters_.size()));
        emitters_.emplace_back();
        circles_.emplace_back();
        if (is_live()) motions_.emplace_back();
    }
    const EmitterId id = free_.back();
    free_.pop_back();
    circles_[id] = {provider.at, has_edges() && aura.area >= zero ? aura.reach : aura.area_squared, lead,
                    aura.group, provider.visible_until[day_]};
    emitters_[id] = {.box = grid::Box::around(provider.at, radius, level),
                     .listed = {},
                     .radius = radius,
                     .visible_until = provider.visible_until,
                     .audience = audience_of(aura.filter, owner, alliances),
                     .filter = aura.filter.nature(),
                     .run_key = static_cast<std::uint32_t>(lead.aura * Alliances::max_slots) +
                                static_cast<std::uint32_t>(owner),
                     .next = chain,
                     .owner = static_cast<std::uint8_t>(owner),
                     .level = static_cast<std::uint8_t>(level),
                     .in_use = true};
    relist_later(id);
    set_walk(id, provider.walk);
    enter_cells(emitters_[id], {}, now);
    return id;
}

void AuraGrid::remove(EmitterId chain, Tick now) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        Emitter& emitter = emitters_[id];
        leave_cells(emitter, {}, now);
        set_walk(id, nullptr);
        emitter.box = {};
        emitter.in_use = false;
        relist_later(id);
        --emitters_at_level_[emitter.level];
    }
}

void AuraGrid::update(EmitterId chain, const ProviderState& provider, Tick now) {
    // A strike, for one, updates the attacker but seldom changes anything.
    if (chain == no_emitter || is_unchanged(chain, provider)) return;
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        Emitter& emitter = emitters_[id];
        leave_cells(emitter, {}, now);
        emitter.box = grid::Box::around(provider.at, emitter.radius, emitter.level);
        if (emitter.box != emitter.listed) relist_later(id);
        emitter.visible_until = provider.visible_until;
        circles_[id].at = provider.at;
        circles_[id].gives_until = provider.visible_until[day_];
        set_walk(id, provider.walk);
        enter_cells(emitter, {}, now);
    }
}

bool AuraGrid::is_unchanged(EmitterId id, const ProviderState& provider) const {
    const Emitter& emitter = emitters_[id];
    if (emitter.visible_until != provider.visible_until || circles_[id].at != provider.at) return false;
    if (provider.walk == nullptr || emitter.mover == no_mover) {
        return provider.walk == nullptr && emitter.mover == no_mover;
    }
    return movers_[emitter.mover].walk.moves_like(*provider.walk);
}

void AuraGrid::update_speed(EmitterId chain, const Walk& walk) {
    for (EmitterId id = chain; id != no_emitter; id = emitters_[id].next) {
        const Emitter& emitter = emitters_[id];
        movers_[emitter.mover].walk = walk;
        if (!is_live()) continue;
        motions_[id].velocity = walk.velocity();
        emitter.box.for_each(
            [&](std::uint32_t column, std::uint32_t row) { mark_zone(emitter, column, row); });
    }
}

void AuraGrid::set_daylight(bool day, Tick now) {
    day_ = day;
    rewritten_ += emitters_.size();
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        const Emitter& emitter = emitters_[id];
        if (!emitter.in_use || !emitter.visible_until.varies()) continue;
        leave_cells(emitter, {}, now);
        circles_[id].gives_until = emitter.visible_until[day];
        enter_cells(emitter, {}, now);
    }
}

void AuraGrid::alliances_changed() {
    audiences_are_stale_ = true;
    if (is_live()) dirty_zones_.mark_everywhere();
}

void AuraGrid::advance_movers(std::size_t begin, std::size_t end, Tick moves,
                              std::vector<std::uint32_t>& crossing) {
    constexpr std::size_t ahead = 12;
    crossing.reserve(std::bit_ceil(end - begin));
    const Mover* const movers = movers_.data();
    EmitterCircle* const circles = circles_.data();
    for (std::size_t index = begin; index < end; ++index) {
        prefetch(&circles[movers[std::min(index + ahead, end - 1)].emitter]);
        const Mover& mover = movers[index];
        const Point at = mover.walk.position(moves);
        circles[mover.emitter].at = at;
        if (!mover.safe_region.contains(at)) crossing.push_back(static_cast<std::uint32_t>(index));
    }
}

void AuraGrid::change_cells(std::span<const std::uint32_t> crossing, Tick now) {
    const auto change = [&](std::uint32_t index) {
        Mover& mover = movers_[index];
        Emitter& emitter = emitters_[mover.emitter];
        const Point at = circles_[mover.emitter].at;
        mover.safe_region = {at, emitter.radius, emitter.level};
        // The cells that it stays in need no mark: the walkers there already have it in their forecasts.
        const grid::Box box = grid::Box::around(at, emitter.radius, emitter.level);
        leave_cells(emitter, box, now);
        enter_cells(emitter, std::exchange(emitter.box, box), now);
        relist_later(mover.emitter);
    };
    for_each_prefetched(
        crossing, [&](std::uint32_t index) { prefetch(&movers_[index].emitter); },
        [&](std::uint32_t index) { prefetch_emitter(movers_[index].emitter); }, change);
}

void AuraGrid::update_lists(const Ruleset& rules, const Alliances& alliances) {
    if (std::exchange(audiences_are_stale_, false)) update_audiences(rules, alliances);
    for (const EmitterId id : awaiting_listing_) relist(id);
    awaiting_listing_.clear();
    rewritten_ += editor_.apply(cells_, circles_);
}

void AuraGrid::update_audiences(const Ruleset& rules, const Alliances& alliances) {
    rewritten_ += emitters_.size();
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        Emitter& emitter = emitters_[id];
        const Owners audience =
            audience_of(rules.aura(circles_[id].lead.aura).filter, emitter.owner, alliances);
        if (audience == emitter.audience) continue;
        emitter.audience = audience;
        // It leaves every list, and joins again with its new audience.
        unlist(id, {});
        emitter.listed = {};
        if (emitter.in_use) relist_later(id);
    }
}

void AuraGrid::unlist(EmitterId id, const grid::Box& except) {
    const Emitter& emitter = emitters_[id];
    emitter.listed.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        editor_.remove(cells_.cell(column, row, emitter.level), id);
    });
}

void AuraGrid::relist(EmitterId id) {
    Emitter& emitter = emitters_[id];
    unlist(id, emitter.box);
    emitter.box.for_each_outside(emitter.listed, [&](std::uint32_t column, std::uint32_t row) {
        editor_.add(cells_.cell(column, row, emitter.level),
                    {id, emitter.audience, emitter.filter.bits(), emitter.run_key},
                    circles_[id].lead.provider);
    });
    emitter.listed = emitter.box;
    emitter.awaits_listing = false;
    // An id is reused only once no list has it.
    if (!emitter.in_use) free_.push_back(id);
}

void AuraGrid::enter_cells(const Emitter& emitter, const grid::Box& except, Tick now) {
    const Tick changes_until = last_fade(emitter.visible_until, now);
    emitter.box.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        CellLists::Cell& cell = cells_[cells_.cell(column, row, emitter.level)];
        cell.changes_until = std::max(cell.changes_until, changes_until);
        cell.walkers += emitter.mover != no_mover ? 1 : 0;
        mark_zone(emitter, column, row);
    });
}

void AuraGrid::leave_cells(const Emitter& emitter, const grid::Box& except, Tick now) {
    emitter.box.for_each_outside(except, [&](std::uint32_t column, std::uint32_t row) {
        CellLists::Cell& cell = cells_[cells_.cell(column, row, emitter.level)];
        cell.changes_until = std::max(cell.changes_until, now);
        cell.walkers -= emitter.mover != no_mover ? 1 : 0;
        mark_zone(emitter, column, row);
    });
}

void AuraGrid::mark_zone(const Emitter& emitter, std::uint32_t column, std::uint32_t row) {
    if (is_live()) dirty_zones_.mark(column, row, emitter.level, emitter.audience);
}

void AuraGrid::relist_later(EmitterId id) {
    if (!std::exchange(emitters_[id].awaits_listing, true)) awaiting_listing_.push_back(id);
}

void AuraGrid::set_walk(EmitterId id, const Walk* walk) {
    Emitter& emitter = emitters_[id];
    if (is_live()) motions_[id] = {walk != nullptr ? walk->velocity() : Path::Velocity(), emitter.radius};
    if (walk != nullptr) {
        if (emitter.mover == no_mover) {
            emitter.mover = static_cast<std::uint32_t>(movers_.size());
            movers_.emplace_back();
        }
        movers_[emitter.mover] = {*walk, {circles_[id].at, emitter.radius, emitter.level}, id};
    } else if (emitter.mover != no_mover) {
        emitters_[movers_.back().emitter].mover = emitter.mover;
        movers_[std::exchange(emitter.mover, no_mover)] = movers_.back();
        movers_.pop_back();
    }
}

void AuraGrid::make_room(unsigned level, Tick now) {
    if (!cells_.make_room(level, ++emitters_at_level_[level])) return;
    regrown_at_ = now;
    for (EmitterId id = 0; id < emitters_.size(); ++id) {
        emitters_[id].listed = {};
        if (!emitters_[id].in_use) continue;
        relist_later(id);
        enter_cells(emitters_[id], {}, now);
    }
}

}  // namespace aurasim

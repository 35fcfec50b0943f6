#include "sim/world/auras/refresh.hpp"

#include "sim/base/sort_by_id.hpp"
#include "sim/model/cadence.hpp"
#include "sim/world/auras/block_refresher.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

/// Drops the stale and repeated entries of the list of fresh units.
void tidy_fresh_list(WorldState& state) {
    std::erase_if(state.fresh, [&](Slot slot) {
        Body& body = state.units.body(slot);
        const bool stale = !body.fresh;
        body.fresh = false;
        return stale;
    });
    for (const Slot slot : state.fresh) state.units.body(slot).fresh = true;
}

}  // namespace

void RefreshStep::run(WorldState& state) {
    state.aura_grid.update_lists(*state.rules, state.alliances);
    derive_auras(state);
    store_shared_results(state);
    sort_changed_units(state);
    emit_events(state);
    clear_buffers(state);
}

void RefreshStep::derive_auras(WorldState& state) {
    constexpr std::size_t min_chunk_size = 1024;
    tidy_fresh_list(state);
    std::size_t due = 0;
    const Tick period = state.rules->switches().ticks_between_refreshes();
    for (std::uint32_t phase = state.now % period; phase < refresh_period; phase += period) {
        const std::size_t count = state.units.bucket(phase).bodies.size();
        workers_.split(count, min_chunk_size, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
            BlockRefresher(state, scratch_[chunk]).refresh_due(phase, begin, end);
        });
        due += count;
    }
    const std::span<const Slot> fresh = state.fresh;
    workers_.split(fresh.size(), min_chunk_size, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
        BlockRefresher(state, scratch_[chunk]).refresh_fresh(fresh.subspan(begin, end - begin));
    });
    for (const Slot slot : state.fresh) state.units.body(slot).fresh = false;
    clear_for_reuse(state.fresh, state);

    QueryTally tally{due * work::due_unit};
    for (RefreshScratch& scratch : scratch_) {
        tally.work += std::exchange(scratch.work, 0);
        scratch.query.finish(tally);
    }
    state.work += tally.total(state.aura_grid);
}

void RefreshStep::store_shared_results(WorldState& state) {
    for (const RefreshScratch& scratch : scratch_) {
        const RefreshOutput& output = scratch.output;
        for (const Slot slot : output.draining) watch_for_death(state, slot);
        for (const auto& [slot, auras] : output.new_auras) {
            set_held(state, slot, std::span(output.held).subspan(auras.offset, auras.size));
            update_rates(state, slot);
            if (const Body& body = state.units.body(slot); body.walking()) state.walks.wake(body.walk);
        }
    }
}

void RefreshStep::sort_changed_units(const WorldState& state) {
    for (std::uint32_t chunk = 0; chunk < scratch_.size(); ++chunk) {
        const std::span<const ChangedUnit> units = scratch_[chunk].output.changed_units.items();
        changed_units_.insert(changed_units_.end(), units.begin(), units.end());
        for (ChangedUnit& added : std::span(changed_units_).last(units.size())) added.chunk = chunk;
    }
    sort_by_id(changed_units_, sort_buffer_, state.highest_unit,
               [](const ChangedUnit& changed) { return changed.unit.id; });
}

[[gnu::flatten]] void RefreshStep::emit_events(WorldState& state) {
    constexpr std::size_t block_size = 8;
    const std::span<const ChangedUnit> all = changed_units_;
    // Only a unit whose art changes is read again, so only those are prefetched.
    const auto for_each_with_new_art = [&](std::size_t first, auto visit) {
        const std::span<const ChangedUnit> block = slice(all, first, block_size);
        const IndexFilter<block_size> with_new_art(block.size(), [&](std::size_t index) {
            return one_if((block[index].changes & Changes::art) != 0);
        });
        for (const std::size_t index : with_new_art) visit(block[index].unit.slot);
    };
    for (std::size_t first = 0; first < all.size(); first += block_size) {
        for_each_with_new_art(first + 4 * block_size, [&](Slot slot) {
            prefetch(&state.units.details(slot));
            prefetch(&state.units.body(slot));
            prefetch(&state.units.leads(slot));
        });
        for_each_with_new_art(first + 2 * block_size,
                              [&](Slot slot) { prefetch(state.units.effects(slot).data()); });
        for (const ChangedUnit& changed : slice(all, first, block_size)) {
            const std::span<const LeadChange> leads = scratch_[changed.chunk].output.lead_changes.items();
            AuraEvents::emit_buffs(state, changed.unit.id,
                                   leads.subspan(changed.lead_changes.offset, changed.lead_changes.size));
            if ((changed.changes & Changes::art) != 0) events_.update_effects(state, changed.unit);
        }
    }
}

void RefreshStep::clear_buffers(const WorldState& state) {
    clear_for_reuse(changed_units_, state);
    clear_for_reuse(sort_buffer_, state);
    for (RefreshScratch& scratch : scratch_) {
        clear_for_reuse(scratch.output.draining, state);
        clear_for_reuse(scratch.output.held, state);
        clear_for_reuse(scratch.output.new_auras, state);
        clear_for_reuse(scratch.output.lead_changes, state);
        clear_for_reuse(scratch.output.changed_units, state);
    }
}

}  // namespace aurasim

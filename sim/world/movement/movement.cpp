#include "sim/world/movement/movement.hpp"

namespace aurasim {
namespace {

template <class Work>
void for_each_provider(const WorldState& state, std::span<const Slot> slots, Work work) {
    for_each_prefetched(
        slots,
        [&](Slot slot) {
            prefetch(&state.units.body(slot));
            prefetch(&state.units.details(slot));
        },
        [&](Slot slot) {
            state.walks.prefetch_walk(state.units.body(slot).walk);
            state.aura_grid.prefetch_emitter(state.units.details(slot).first_emitter);
        },
        work);
}

void update_emitter_speeds(WorldState& state, Slot provider) {
    const Walk& walk = state.walks[state.units.body(provider).walk];
    state.aura_grid.update_speed(state.units.details(provider).first_emitter, walk);
    state.live_grid.update_speed(state.units.details(provider).first_live_emitter, walk);
}

}  // namespace

void MovementStep::run(WorldState& state) {
    plan_walks(state);
    finish_planning(state);
    ++state.moves;
    move_emitters(state, state.aura_grid);
    move_emitters(state, state.live_grid);
    state.work += (state.aura_grid.mover_count() + state.live_grid.mover_count()) * work::moved_emitter;
}

void MovementStep::plan_walks(WorldState& state) {
    constexpr std::size_t min_chunk_size = 8192;
    state.live_grid.update_lists(*state.rules, state.alliances);
    state.live_grid.dirty_zones().finish_marking();
    workers_.split(state.walks.wakeups().size(), min_chunk_size,
                   [&](std::size_t chunk, std::size_t begin, std::size_t end) {
                       plan_due_walks(state, begin, end, scratch_[chunk]);
                   });
    state.live_grid.dirty_zones().clear();
    QueryTally tally;
    for (MovementScratch& scratch : scratch_) {
        tally.work += std::exchange(scratch.work, 0);
        scratch.query.finish(tally);
    }
    state.work += tally.total(state.live_grid);
}

void MovementStep::finish_planning(WorldState& state) {
    for (MovementScratch& scratch : scratch_) {
        for_each_provider(state, scratch.providers_with_new_speed,
                          [&](Slot slot) { update_emitter_speeds(state, slot); });
        for_each_provider(state, scratch.arriving_providers,
                          [&](Slot slot) { scratch.ended_walks.push_back(arrive(state, slot)); });
        for (const EndedWalk& ended : scratch.ended_walks) state.walks.release(ended.walk, ended.walker);
        state.unit_grid.note_step(std::exchange(scratch.longest_step, zero));
        scratch.providers_with_new_speed.clear();
        scratch.arriving_providers.clear();
        scratch.ended_walks.clear();
    }
}

void MovementStep::move_emitters(const WorldState& state, AuraGrid& grid) {
    constexpr std::size_t min_chunk_size = 2048;
    workers_.split(grid.mover_count(), min_chunk_size,
                   [&](std::size_t chunk, std::size_t begin, std::size_t end) {
                       grid.advance_movers(begin, end, state.moves, scratch_[chunk].crossing_movers);
                   });
    for (MovementScratch& scratch : scratch_) {
        grid.change_cells(scratch.crossing_movers, state.now);
        scratch.crossing_movers.clear();
    }
}

}  // namespace aurasim

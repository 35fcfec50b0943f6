#include "sim/world/lifecycle/spawning.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

void come_to_life(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    catch_up_pools(state, slot).life.value = state.stats(body).max_life;
    body.alive = true;
    mark_fresh(state, slot);
    update_rates(state, slot);
    restart_fade_times(state, slot);
    extras_changed(state, slot);
    state.unit_grid.note_arrival(state.grid_entry(slot));
}

void paint_own_blight(WorldState& state, const DerivedStats& stats, Point at) {
    for (const AbilityCopy& copy : stats.abilities) {
        if (!paints_blight(copy)) continue;
        state.work +=
            work::blight_row * state.blight.paint_circle(at, copy.numbers().area,
                                                         static_cast<bool>(copy.numbers().data[data_b]));
        state.blight_changed_at = state.now;
    }
}

}  // namespace

UnitId spawn_unit(WorldState& state, const command::Spawn& spawn) {
    const UnitId id = spawn.unit != 0 ? spawn.unit : state.highest_unit + 1;
    const UnitType* type = spawn.scenery ? nullptr : state.rules->unit(spawn.type);
    if (type != nullptr) {
        set_native_loadout(*type, spawn.level, state.next_loadout);
    } else {
        state.next_loadout = {.type = spawn.type, .scenery = true};
    }
    state.highest_unit = std::max(state.highest_unit, id);
    const Slot slot = state.units.add(id, type == nullptr);
    Body& body = state.units.body(slot);
    body.at = spawn.at;
    body.owner = static_cast<std::uint8_t>(spawn.owner);
    body.alive = true;
    body.stats = state.acquire_stats(state.next_loadout, body.owner);
    state.events.emplace_back(event::UnitSpawn{state.summary(slot)});
    if (type == nullptr) return id;

    const CachedStats& stats = state.stats(body);
    set_mana(state, slot, spawn.mana ? *spawn.mana : starting_mana(stats, *state.rules));
    if (spawn.lifetime) {
        edit_extras(state, slot).lives_through = last_tick_of(state.now, seconds_to_ticks(*spawn.lifetime));
    }
    if (stats.paints_blight) paint_own_blight(state, stats, spawn.at);
    come_to_life(state, slot);
    if (spawn.life)
        *spawn.life < state.rules->corrections().least_life ? kill_for_good(state, slot)
                                                            : set_life(state, slot, *spawn.life);
    return id;
}

void revive_unit(WorldState& state, Slot slot) {
    state.events.emplace_back(event::UnitRevive{state.units.body(slot).id});
    if (state.units.body(slot).has_extras) {
        UnitExtras& extras = edit_extras(state, slot);
        extras.lies_through = never;
        extras.corpse_until = 0;
        extras.rebirth = {};
    }
    come_to_life(state, slot);
}

}  // namespace aurasim

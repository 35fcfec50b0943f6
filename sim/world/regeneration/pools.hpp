#pragma once

#include "sim/base/index_filter.hpp"
#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

/// Reads a unit's life and mana.
///
/// Adding a rate to every unit in every tick would cost more than the rest of the tick. So a pool stores a
/// value, the tick at which it held, and a rate for the day and one for the night. Reading it adds what has
/// been regenerated since. It is written only when its value, its rate or its maximum changes.
namespace aurasim {

/// The slow part of current_value(), for a pool that has seen a dusk or a dawn in the last `ticks`.
Amount value_across_daylight(const WorldState& state, const Pool& pool, Tick ticks, Amount maximum);

/// The value now of a pool that was stored at `since`.
[[gnu::always_inline]] inline Amount current_value(const WorldState& state, const Pool& pool, Tick since,
                                                   Amount maximum) {
    const Tick ticks = state.regenerations - since;
    // One combined test: each half alone would often be mispredicted, but they seldom hold together.
    if ((one_if(since <= state.daylight_changed_at) & one_if(pool.per_tick.varies())) != 0) {
        return value_across_daylight(state, pool, ticks, maximum);
    }
    return after_ticks(pool.value, pool.per_tick[state.day], ticks, maximum);
}

[[gnu::always_inline]] inline Amount life_of(const WorldState& state, Slot slot) {
    const Vitals& vitals = state.units.vitals(slot);
    return current_value(state, vitals.life, vitals.since, state.stats(slot).max_life);
}

[[gnu::always_inline]] inline Amount mana_of(const WorldState& state, Slot slot) {
    const Vitals& vitals = state.units.vitals(slot);
    return current_value(state, vitals.mana, vitals.since, state.stats(slot).max_mana);
}

inline Health health_of(const WorldState& state, Slot slot) {
    const DerivedStats& stats = state.stats(slot);
    return {life_of(state, slot), stats.max_life, mana_of(state, slot), stats.max_mana};
}

/// Stores the current values. Call it before changing a value, a rate or a maximum.
Vitals& catch_up_pools(WorldState& state, Slot slot);

/// Stores a new value for the life, and the current one for the mana. Only set_life() calls it.
inline void store_life(WorldState& state, Slot slot, Amount life) {
    Vitals& vitals = state.units.vitals(slot);
    vitals.mana.value = mana_of(state, slot);
    vitals.life.value = life;
    vitals.since = state.regenerations;
}

/// Mana is held to 0..maximum. Life can kill, so set_life() is in lifecycle.hpp.
inline void set_mana(WorldState& state, Slot slot, Amount mana) {
    catch_up_pools(state, slot).mana.value = std::clamp(mana, zero, state.stats(slot).max_mana);
}

/// Takes mana, or gives it for a negative amount.
inline void take_mana(WorldState& state, Slot slot, Amount amount) {
    if (amount) set_mana(state, slot, mana_of(state, slot) - amount);
}

}  // namespace aurasim

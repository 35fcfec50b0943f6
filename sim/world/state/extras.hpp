#pragma once

#include "sim/base/prefetch.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// A unit's UnitExtras: timed buffs, cooldowns, switches, charges and a lifetime.
///
/// No step of the tick looks for these. Each unit that has some sets a timer for the next tick in which one
/// of them ends, and another for its next pulse. A unit with nothing to keep and nothing to wake for has no
/// record.

/// The defaults, for a unit that has no record.
const UnitExtras& extras_of(const WorldState& state, Slot slot);

/// A copy with `attack` filled in, for saves, hashes and answers.
UnitExtras extras_with_attack(const WorldState& state, Slot slot);

/// Gives the unit a record if it has none. After editing it, call extras_changed().
UnitExtras& edit_extras(WorldState& state, Slot slot);

/// Sets the unit's flags and timers, or frees its record. Also call it when the unit's pulses may have
/// changed.
void extras_changed(WorldState& state, Slot slot);

/// Calls `work` for each unit whose timer is due, by ascending id, and clears those timers. `due` is scratch
/// space.
template <class Work>
void for_each_due(WorldState& state, Timer timer, std::vector<UnitRef>& due, Work work) {
    state.extras.take_due(timer, state.now, due);
    if (due.empty()) return;
    const auto load_unit = [&](UnitRef unit) {
        prefetch(&state.units.body(unit.slot));
        prefetch(&state.units.vitals(unit.slot));
    };
    const auto load_extras = [&](UnitRef unit) {
        prefetch_bytes(&extras_of(state, unit.slot), sizeof(UnitExtras));
        if (const Body& body = state.units.body(unit.slot); body.walking()) prefetch(&state.walks[body.walk]);
    };
    for_each_prefetched(std::span(due), load_unit, load_extras, work);
}

void set_charges_spent(WorldState& state, Slot slot, Rawcode item, int count);

}  // namespace aurasim

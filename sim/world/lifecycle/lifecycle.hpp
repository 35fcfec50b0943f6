#pragma once

#include "sim/world/state/world_state.hpp"

/// The changes to a unit that commands, the tick and loading share. Much of a WorldState is derived: flags,
/// rates, emitters and wake-ups. Each function here keeps those in step with its change.
namespace aurasim {

/// Call after a change to a unit's place, order, flags or fade times.
void unit_changed(WorldState& state, Slot slot);

/// Call instead of unit_changed() when the unit's auras or its owner have changed too.
void unit_auras_changed(WorldState& state, Slot slot);

/// Current life and mana keep their share.
void change_loadout(WorldState& state, Slot slot, const Loadout& loadout);

/// Ends a move order, and leaves the unit where it is. The caller then calls unit_changed().
void stop_walking(WorldState& state, Slot slot);

/// Gives an order to a unit that has none. The caller then calls unit_changed().
void start_walking(WorldState& state, Slot slot, Point goal, Amount travelled);

/// Restarts the times after which Permanent Invisibility and Shadow Meld hide the unit.
void restart_fade_times(WorldState& state, Slot slot);

/// Has the unit refreshed in this tick, whatever its phase.
void mark_fresh(WorldState& state, Slot slot);

/// Life above the maximum is cut to it, and 0 or less kills.
void set_life(WorldState& state, Slot slot, Amount life);

/// Takes life, or gives it for a negative amount. The dead are left alone, and the invulnerable lose none.
void take_life(WorldState& state, Slot slot, Amount amount);

/// Ends the unit's order, auras, buffs and effects, with their events, as death and removal do.
void clear_unit(WorldState& state, Slot slot);
void kill(WorldState& state, Slot slot);

/// Reads the clock, and handles dusk and dawn. Call it when the clock is set or the tick advances.
void update_daylight(WorldState& state);

}  // namespace aurasim

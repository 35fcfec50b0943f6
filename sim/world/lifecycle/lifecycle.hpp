#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

/// The changes to a unit that commands, the tick and loading share. Much of a WorldState is derived: flags,
/// rates, emitters and wake-ups. Each function here keeps those in step with its change.
namespace aurasim {

/// Call after a change to a unit's place, order, flags or fade times.
void unit_changed(WorldState& state, Slot slot);

/// Gives the unit stats that the caller has acquired, and releases its old ones. Current life and mana keep
/// their share.
void change_stats(WorldState& state, Slot slot, StatsId stats);

/// The same, for the stats of a loadout with the owner's research and the statuses of the unit's timed buffs.
/// A unit that this makes immune is dispelled, and a Switched ability that it loses goes off.
void change_loadout(WorldState& state, Slot slot, const Loadout& loadout);

/// The same, for the loadout that `edit` makes of the present one.
template <class Edit>
void edit_loadout(WorldState& state, Slot slot, Edit edit) {
    state.next_loadout = state.stats(slot).loadout;
    edit(state.next_loadout);
    change_loadout(state, slot, state.next_loadout);
}

/// After a change of stats: gives the unit the life and the mana that it had `before`, plus what their
/// maximums have risen by. That takes the place of the shares that change_stats() has kept.
void add_rise_to_pools(WorldState& state, Slot slot, const Health& before);

/// Gives the unit an item that takes a slot.
void give_item(WorldState& state, Slot slot, Rawcode item);

/// Spends a charge of an item that has some left. A perishable copy goes with its last.
void spend_charge(WorldState& state, Slot slot, const Item& item);

/// Takes the earliest copy of an item that the unit carries.
void take_item(WorldState& state, Slot slot, Rawcode item);

/// Ends a move order, and leaves the unit where it is. The caller then calls unit_changed().
void stop_walking(WorldState& state, Slot slot);

/// Gives an order to a unit that has none. The caller then calls unit_changed().
void start_walking(WorldState& state, Slot slot, Point goal, Amount travelled);

/// Restarts the times after which Permanent Invisibility and Shadow Meld hide the unit.
void restart_fade_times(WorldState& state, Slot slot);

/// Has the unit refreshed in this tick, whatever its phase.
void mark_fresh(WorldState& state, Slot slot);

/// Life above the maximum is cut to it, and less than Corrections::least_life kills.
void set_life(WorldState& state, Slot slot, Amount life);

/// These end the unit's order, auras, buffs and effects, with their events. Only the first lets Reincarnation
/// and the like act.
void kill(WorldState& state, Slot slot);
void kill_for_good(WorldState& state, Slot slot);
void remove_unit(WorldState& state, Slot slot);

}  // namespace aurasim

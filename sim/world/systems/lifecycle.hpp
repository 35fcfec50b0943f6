#pragma once

#include "sim/world/systems/core.hpp"

/// The changes to a unit that commands, the tick and loading share. Each keeps the derived state in step.
namespace aurasim {

/// The tick from which Permanent Invisibility hides a unit.
inline Tick fades_at(const Passives& passives, const Details& timers) {
    return later(timers.struck_at, passives.fade_delay);
}

/// The same for Shadow Meld.
inline Presence melds_at(const Body& body, const Passives& passives, const Details& timers) {
    if (body.walking()) return {never, never};
    return {later(timers.still_since, passives.meld_delay_at_night),
            later(timers.still_since, passives.meld_delay_by_day)};
}

/// Call after a change to a unit's place, order, flags or fade times.
void touch(Core& core, Slot slot);

/// The same, after a change to which auras it gives or for whom: its kit, its owner, life or death.
void relist_auras(Core& core, Slot slot);

/// Current life and mana keep their share.
void change_loadout(Core& core, Slot slot, const Loadout& loadout);

/// Ends a move order where the unit is. The caller touches it.
void halt(Core& core, Slot slot);

/// Gives a unit that stands still an order. The caller touches it.
void start_walk(Core& core, Slot slot, Point goal, Amount travelled);

/// Has it refreshed in this tick.
void mark_fresh(Core& core, Slot slot);

/// Cut to the maximum; 0 or less kills.
void set_life(Core& core, Slot slot, Amount life);

/// Takes the order, the auras, the buffs and the effects, with their events.
void strip(Core& core, Slot slot);
void kill(Core& core, Slot slot);

/// Follows the clock; call when it is set or the tick advances.
void update_daylight(Core& core);

}  // namespace aurasim

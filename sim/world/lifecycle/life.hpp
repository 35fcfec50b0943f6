#pragma once

#include "sim/model/combat.hpp"
#include "sim/world/state/world_state.hpp"

/// The two functions through which all damage and healing change a unit's life. Neither takes a negative
/// amount. What is neither damage nor healing goes through set_life() or kill(): the `set` command, a change
/// of max life, a death or a revival that an ability causes outright, and the life that a caster gives away.
/// Regeneration is a rate; see regeneration/pools.hpp.
namespace aurasim {

/// Deals damage of one kind, and returns how much got through. That may be more than the unit had left. The
/// dead and the invulnerable take none. Any loss ends the unit's fragile buffs.
Amount hurt(WorldState& state, Slot slot, Amount amount, DamageKind kind, LifeSource source,
            const Impact& impact = {});

/// Gives life to a living unit, up to its maximum.
void heal(WorldState& state, Slot slot, Amount amount, HealingKind kind, LifeSource source);

/// Tells what auras and timed buffs will regenerate in the coming second, as heals. It changes nothing.
void tell_regeneration(WorldState& state);

}  // namespace aurasim

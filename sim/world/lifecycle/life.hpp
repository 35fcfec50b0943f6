#pragma once

#include "sim/model/combat.hpp"
#include "sim/world/state/world_state.hpp"

/// The two functions through which damage and healing change a unit's life. Only regeneration, which is a
/// rate, and the commands that set life outright go another way. Neither function takes a negative amount.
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

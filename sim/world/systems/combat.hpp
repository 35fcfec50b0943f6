#pragma once

#include "sim/world/systems/core.hpp"

namespace aurasim {

/// Takes life, or gives it for a negative amount. The dead and, for a loss, the invulnerable are untouched.
void take_life(Core& core, Slot slot, Amount amount);

/// One attack that lands, with armor, damage auras, lifesteal and thorns.
void strike(Core& core, Slot attacker, Slot target, Amount damage);

}  // namespace aurasim

#pragma once

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// The effects of timed buffs and flames. They show a buff's art, and are kept in a unit's extras.

UnitEffect effect_of(const Ruleset& rules, UnitId unit, const TimedBuff& buff);
UnitEffect effect_of(const Ruleset& rules, UnitId unit, const FlameEffect& flame);

/// Visits each effect that these extras show.
template <class Visit>
void for_each_extra_effect(const Ruleset& rules, UnitId unit, const UnitExtras& extras, Visit visit) {
    for (const TimedBuff& buff : extras.timed) {
        if (buff.effect != 0) visit(effect_of(rules, unit, buff));
    }
    if (extras.flame.effect != 0) visit(effect_of(rules, unit, extras.flame));
}

/// Spawns the effect with a new id, and returns that. With no art it does nothing, and returns 0.
EffectId spawn_effect(WorldState& state, UnitEffect effect);
/// It does nothing for the id 0.
void destroy_effect(WorldState& state, const UnitEffect& effect);

/// Makes the unit show the effect of this flame, or of none for null.
void show_flame(WorldState& state, Slot slot, const AbilityCopy* flame);

}  // namespace aurasim

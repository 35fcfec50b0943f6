#pragma once

#include "sim/world/state/world_state.hpp"

/// Changes a unit between the two types of a form. It keeps its shares of life and mana, its buffs, skills
/// and items.
namespace aurasim {

/// The type that casting the form would give the unit. It is null if the rules have no such type, or if only
/// one of the two types is a hero.
const UnitType* type_after_cast(const WorldState& state, Slot slot, const AbilityCopy& form);

/// Enters the form, or leaves it. It does nothing if type_after_cast() is null.
void change_form(WorldState& state, Slot slot, const AbilityCopy& form);

/// It does nothing for a unit that is not in the form.
void leave_form(WorldState& state, Slot slot, const AbilityCopy& form);

}  // namespace aurasim

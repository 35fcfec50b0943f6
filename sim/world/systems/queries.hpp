#pragma once

#include "sim/world/answers.hpp"
#include "sim/world/picture.hpp"
#include "sim/world/systems/core.hpp"

/// Answers about a world whose coverage is settled.
namespace aurasim {

UnitGlance glance_at(const Core& core, Slot slot);
UnitState inspect_unit(const Core& core, Slot slot);
std::vector<AuraReach> reach_of(const Core& core, Slot provider);
void add_to_picture(const Core& core, Slot slot, Picture& picture);

/// With `only_provider`, at any distance; without, of every provider nearby.
Explanation explain_unit(const Core& core, Slot slot, std::optional<Slot> only_provider);
RegenBreakdown break_down_life(const Core& core, Slot slot);
RegenBreakdown break_down_mana(const Core& core, Slot slot);

/// Why a unit is invisible, as in "is invisible: <cause>"; empty when it is not.
std::string_view cause_of_invisibility(const Core& core, Slot slot);

}  // namespace aurasim

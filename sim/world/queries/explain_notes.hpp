#pragma once

#include <string>

#include "sim/world/queries/sight.hpp"

/// The notes of `explain`: what a user may expect, but no unit gives yet.
namespace aurasim {

/// How far `explain` looks for something with this radius: twice as far, and at least a screen's width more.
bool is_nearby(Distance radius, Point from, Point to);

/// The auras that the few heroes nearest to `place` have yet to learn.
std::vector<std::string> notes_on_heroes(const WorldState& state, Point place, const ExplainScope& scope);

/// The auras that this provider has yet to learn, or else that it owns none.
std::vector<std::string> notes_on_provider(const WorldState& state, Slot provider);

/// The abilities that wait for research: all of the unit's own and of `only_provider`, or else the books and
/// pulses of units nearby. Auras are left out, since they have a verdict for that.
void add_notes_on_requirements(const WorldState& state, Slot slot, const ExplainScope& scope,
                               std::vector<std::string>& notes);

/// The tick whose refresh will drop a held aura that only lingers now. It is `never` if the aura is being
/// renewed, or if auras do not linger.
Tick tick_when_lingering_ends(const WorldState& state, Slot slot, const HeldAura& held);

/// Says if the map's script has frozen the clock, or has hidden the unit or one of the answer's providers.
void add_notes_on_script(const WorldState& state, Slot slot, const ExplainScope& scope, Explanation& answer);

}  // namespace aurasim

#pragma once

#include "sim/world/spells/activation.hpp"

namespace aurasim {

/// The units that a selector gives for an action, in the order in which they are acted on. A Spot gives the
/// caster. TargetFinder has the selectors Around, Victims and Neediest.
std::vector<NearbyUnit> select_units(WorldState& state, const Action& action, const part::Selector& selector);

/// Whether the action's Corpses selector would find any. It looks at each unit near the caster.
bool finds_a_corpse(WorldState& state, const Action& action);

/// The unit that a chain jumps to from `action.at`. `met` is sorted.
std::optional<NearbyUnit> next_in_chain(WorldState& state, const Action& action, part::Side side,
                                        std::span<const UnitId> met);

/// The area in which a selector looks for living units. Empty for one that takes a given unit, or the dead.
std::optional<SpellArea> area_searched(const Action& action, const part::Selector& selector);

/// Whether the selector, or one inside the outcomes, could take the unit where it is now. It does not ask
/// whether the unit is the nearest or the neediest.
bool may_select(const WorldState& state, const Action& action, const part::Selector& selector,
                const part::Outcomes& outcomes, Slot slot);

}  // namespace aurasim

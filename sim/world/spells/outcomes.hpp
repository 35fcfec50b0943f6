#pragma once

#include "sim/world/spells/activation.hpp"

namespace aurasim {

/// What came of some outcomes.
struct Results {
    UnitId summoned = 0;
    Amount life_taken;  ///< Without what went past a unit's last life.
};

/// Lets the outcomes act on each of the units in turn. `units` must not be a result of nearby.hpp, since the
/// outcomes may search again.
Results apply_outcomes(WorldState& state, const Action& action, const part::Outcomes& outcomes,
                       std::span<const NearbyUnit> units);

/// The same for the units that a selector finds now. The rings of a Damage then lie around that selector's
/// centre, and not around what the action is aimed at.
void apply_to_selected(WorldState& state, const Action& action, const part::Outcomes& outcomes,
                       const part::Selector& selector);

/// Whether the outcomes would do anything for the unit or to it. A heal does nothing for a unit that is not
/// in need.
bool would_act_on(const WorldState& state, const Action& action, const part::Outcomes& outcomes, Slot slot);

}  // namespace aurasim

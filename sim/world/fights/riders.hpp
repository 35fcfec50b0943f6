#pragma once

#include "sim/world/fights/blows.hpp"

/// The abilities that ride on a blow: the trigger OnBlow, and the outcome WhenStruck. Each function needs a
/// landing with a target.
namespace aurasim {

/// The abilities that have changed a blow.
struct RiderCredits {
    Rawcode multiplied_by, added_by;
};

/// Critical strikes, Feedback, the orb and poisons. They may change `landing.changes`.
RiderCredits ride_before_damage(WorldState& state, Landing& landing);

/// Frost Armor, Cleave and Pulverize.
void ride_after_damage(WorldState& state, const Landing& landing);

void ride_on_splash(WorldState& state, const Landing& landing, const NearbyUnit& splashed);

}  // namespace aurasim

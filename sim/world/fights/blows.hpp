#pragma once

#include "sim/world/spells/activation.hpp"

/// What a blow does: its release, its landing, and what follows from that.
namespace aurasim {

/// Rolls a blow of the unit's weapon, and sends it on its way. `nth` counts the unit's releases within the
/// tick.
void release_blow(WorldState& state, Slot attacker, const ArmedWeapon& weapon, Slot target,
                  std::uint32_t nth);

/// The `strike` command. Returns its damage.
Amount strike(WorldState& state, Slot attacker, Slot target, Amount damage);

/// A blow that has landed, with what is still to follow from it.
struct Landing {
    const Blow* blow = nullptr;
    const WeaponType* weapon = nullptr;  ///< Null for a `strike`.
    std::optional<Slot> attacker{}, target{};
    Point at{};
    Impact impact{};
    BlowChanges changes{};
    bool has_hit = false, has_missed = false;
    Amount dealt{}, stolen{}, returned{};
    Rawcode stolen_by{}, returned_by{};  ///< They are only found for Combat events.
};

/// Lands the blows that are due.
///
/// All of them deal their damage first, also those of attackers that have just died. Only then do lifesteal,
/// thorns and splash follow. So in an exchange of blows it does not matter who has the lower id.
class BlowLander {
public:
    void land_due_blows(WorldState& state);

private:
    std::vector<Blow> due_;
    std::vector<Landing> landings_;
    std::vector<NearbyUnit> splashed_;
};

}  // namespace aurasim

#pragma once

#include "sim/world/auras/refresh_output.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Emits the buff and effect events of a refresh. Each event is a difference between what a unit has and what
/// it should have, so none can be missed or sent twice. Call it on one thread, for units by ascending id,
/// since that order decides the order of events and the ids of effects.
class AuraEvents {
public:
    /// `changes` are sorted by aura.
    static void emit_buffs(WorldState& state, UnitId unit, std::span<const LeadChange> changes);

    /// Brings the unit's effects to what list_wanted_effects() says, and shows its flame.
    void update_effects(WorldState& state, UnitRef unit);

private:
    std::vector<Lead> leads_;
    std::vector<ShownEffect> wanted_;
};

}  // namespace aurasim

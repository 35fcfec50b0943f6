#pragma once

#include "sim/model/spells.hpp"
#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// One time that an ability of the table acts, whatever its trigger.
struct Activation {
    Slot caster;
    AbilityCopy
        ability;        ///< It works, and has a row. It is held by value, since summoning can move the stats.
    UnitId target = 0;  ///< 0 for the caster itself.
    Point at{};
    const Item* item = nullptr;  ///< The item that is used, if any.

    [[nodiscard]] const AbilityRow& row() const { return *ability.row; }
    [[nodiscard]] const Rank& rank() const { return ability.numbers(); }
};

/// Empty if the target is unknown.
inline std::optional<Slot> target_of(const WorldState& state, const Activation& use) {
    return use.target == 0 ? use.caster : state.units.find(use.target);
}

/// Where the ability reaches and whom its mask admits.
inline SpellArea area_of(const WorldState& state, const Activation& use) {
    return {state.facts(state.units.body(use.caster)), reach_of(use.row(), use.rank()), use.rank().mask};
}

}  // namespace aurasim

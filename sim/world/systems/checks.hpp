#pragma once

#include <string>

#include "sim/world/systems/core.hpp"

namespace aurasim {

/// Why a command would be rejected, in words; empty if it can be applied. It reads only, which is how a
/// rejected command changes nothing. `subject` is the slot of the unit that it names, if that exists.
std::string objection_to(const Core& core, const Command& command, const std::optional<Slot>& subject);

/// The unit that a command names, or 0.
inline UnitId subject_of(const Command& command) {
    return std::visit(
        [](const auto& each) -> UnitId {
            if constexpr (requires { each.unit; }) return each.unit;
            return 0;
        },
        command);
}

/// 0 when the loadout lacks it.
inline int rank_owned(const Loadout& loadout, Rawcode ability) {
    const auto found = std::ranges::find(loadout.abilities, ability, &OwnedAbility::ability);
    return found == loadout.abilities.end() ? 0 : found->rank;
}

/// "Footman (hfoo) #7".
std::string describe_unit(const Core& core, Slot slot);

}  // namespace aurasim

#pragma once

#include <string>

#include "sim/world/state/world_state.hpp"

namespace aurasim {

/// Why a command would be rejected, in words; empty if it can be applied. All checks come first and only
/// read, so a rejected command changes nothing. `subject` is the slot of the unit that it names, if that
/// exists.
std::string why_rejected(WorldState& state, const Command& command, const std::optional<Slot>& subject);

[[gnu::cold]] std::string outside_the_world();

/// The unit that a command names, or 0.
inline UnitId subject_of(const Command& command) {
    return std::visit(
        [](const auto& each) -> UnitId {
            if constexpr (requires { each.unit; }) return each.unit;
            return 0;
        },
        command);
}

}  // namespace aurasim

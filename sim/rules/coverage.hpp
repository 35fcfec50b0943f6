#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/rules/definitions.hpp"

/// Which abilities are simulated, and which are known to matter and are not.
namespace aurasim {

/// Whether the code is a family, a passive, a spellbook, a spell or a pulse.
bool is_simulated_code(Rawcode code);

/// A base code that changes life, mana, armor or speed in the game, and does nothing here.
struct UnsimulatedCode {
    Rawcode code;
    std::string_view name;
    std::string_view changes;  ///< Such as "life and mana".
};

std::span<const UnsimulatedCode> unsimulated_codes();

/// Null for a code that is simulated, and for one that is not known to change any of those.
const UnsimulatedCode* find_unsimulated(Rawcode code);

/// Whether these rules can cast it or let it pulse, if its code is a spell or a pulse.
inline bool can_act(const Definitions& rules, const Ability& ability) {
    return !ability.ranks.empty() && !rules.predates_spells();
}

/// Says in words what the simulation leaves out of an ability; empty if it leaves out nothing that it knows
/// of.
std::string what_is_left_out(const Definitions& rules, const Ability& ability);

}  // namespace aurasim

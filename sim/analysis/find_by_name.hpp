#pragma once

#include "sim/rules/ruleset.hpp"

namespace aurasim {

struct NamedObject {
    Rawcode id;
    std::string name;
    std::string_view kind;  ///< "aura", "ability", "unit", "item", "upgrade" or "buff".
};

/// The objects of that name, in any letter case. If there are none, those that have it in their name. Auras
/// come first, then the other kinds in the order above.
std::vector<NamedObject> find_by_name(const Ruleset& rules, std::string_view typed);

/// `; did you mean "x"?` for a name that is near to `typed`, or nothing.
std::string suggest_name(const Ruleset& rules, std::string_view typed);

}  // namespace aurasim

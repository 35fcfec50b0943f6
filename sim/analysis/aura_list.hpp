#pragma once

#include "sim/analysis/carriers.hpp"

namespace aurasim {

/// One aura ability, for `auras`. It points into the game's rules.
struct ListedAura {
    const Ability* ability = nullptr;
    const Family* family = nullptr;
    std::vector<const Aura*> ranks;
    Carriage carriage;
    bool is_changed = false;  ///< By the map or by an override.
};

/// The auras of the data, by family. With a map and without `all`, only those that the map has a hand in: it
/// changes or places them, gives them to a type, or names them in its script.
std::vector<ListedAura> list_auras(const Game& game, const Carriers& carriers, bool all);

/// The ranks of those of them that can get onto a unit.
std::vector<const Aura*> ranks_in_use(const Game& game, const Carriers& carriers);

/// The other families that change a stat which this one changes. Their amounts add to its own.
std::vector<const Family*> families_that_add_to(const Family& family);

}  // namespace aurasim

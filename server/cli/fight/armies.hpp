#pragma once

#include "sim/load/game.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace aurasim {

/// Units of one type, with the same level, skills and items.
struct Squad {
    int count = 1;
    const UnitType* type = nullptr;
    int level = 1;
    std::vector<OwnedAbility> abilities{};
    std::vector<Rawcode> items{};
};

struct Army {
    std::vector<Squad> squads;
    std::vector<UpgradeLevel> research;
};

/// Reads words such as "6 Footman, Paladin level 3 + Devotion Aura 2 + Ring of Regeneration, Iron Plating 2".
/// Names may be ids, plurals and in any letter case. Throws InputError.
Army read_army(const Game& game, std::string_view words);

/// The army in words, with the id that each name was taken for.
std::string describe_army(const Ruleset& rules, const Army& army);

/// The ability with this id or name. Of several with one name, it takes one that passes the test.
const Ability* find_ability(const Ruleset& rules, std::string_view typed,
                            const std::function<bool(Rawcode)>& is_likely);

}  // namespace aurasim

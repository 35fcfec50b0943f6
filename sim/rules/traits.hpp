#pragma once

#include <array>
#include <cstdint>

namespace aurasim {

/// Facts about a unit, one bit each. A target mask is a set of the same bits.
using Traits = std::uint64_t;

/// The lower half of Traits: the facts about a unit that do not depend on who looks at it.
using Nature = std::uint32_t;

namespace trait {

constexpr Traits bit(unsigned index) {
    return Traits{1} << index;
}

// Kind, from targType. The only row in which a unit can have several bits, or none.
inline constexpr Traits ground = bit(0), air = bit(1), structure = bit(2), ward = bit(3), tree = bit(4),
                        debris = bit(5), wall = bit(6), bridge = bit(7), decoration = bit(8), item = bit(9),
                        terrain = bit(10), none = bit(11);
inline constexpr Traits kinds = bit(12) - 1;

/// Every unit has this, so that a mask with no kind needs no branch.
inline constexpr Traits any_kind = bit(12);

// Opposites: a unit has exactly one of each pair.
inline constexpr Traits vulnerable = bit(13), invulnerable = bit(14);
inline constexpr Traits hero = bit(15), nonhero = bit(16);
inline constexpr Traits mechanical = bit(17), organic = bit(18);
inline constexpr Traits ancient = bit(19), nonancient = bit(20);
inline constexpr Traits sapper = bit(21), nonsapper = bit(22);
inline constexpr Traits undead = bit(23), not_undead = bit(24);
inline constexpr Traits alive = bit(25), dead = bit(26);

// What families ask for beside the mask. A unit is melee or ranged if all of its weapons are. One with both
// kinds is neither, and has `ranged_first` if its first weapon is the ranged one.
inline constexpr Traits no_mana = bit(27), melee = bit(28), ranged = bit(29), weaponless = bit(30),
                        ranged_first = bit(31);

// Relation, seen from the provider's owner.
inline constexpr Traits self = bit(32), own = bit(33), ally = bit(34), enemy = bit(35), neutral = bit(36);
inline constexpr Traits relations = self | own | ally | enemy | neutral;
inline constexpr Traits the_provider = bit(37), not_self = bit(38);

/// The rows of a mask. A unit passes a row if the mask has none of its bits, or one that the unit has.
// clang-format off
inline constexpr std::array alternatives{
    kinds, relations, the_provider | not_self, vulnerable | invulnerable, hero | nonhero, mechanical | organic,
    ancient | nonancient, sapper | nonsapper, undead | not_undead, alive | dead,
};
// clang-format on

}  // namespace trait
}  // namespace aurasim

#pragma once

#include <cstdint>

namespace aurasim {

/// What a recipient is, one bit a fact. A target mask is a set of the same bits.
using Traits = std::uint64_t;

namespace trait {

constexpr Traits bit(unsigned index) {
    return Traits{1} << index;
}

// Kind, from targType. The only row in which a unit can have several bits, or none.
inline constexpr Traits ground = bit(0), air = bit(1), structure = bit(2), ward = bit(3), tree = bit(4),
                        debris = bit(5), wall = bit(6), bridge = bit(7), decoration = bit(8), item = bit(9),
                        terrain = bit(10), none = bit(11);
inline constexpr Traits kinds = bit(12) - 1;

// Relation, seen from the provider's owner.
inline constexpr Traits self = bit(12), own = bit(13), ally = bit(14), enemy = bit(15), neutral = bit(16);
inline constexpr Traits relations = self | own | ally | enemy | neutral;
inline constexpr Traits the_provider = bit(17), not_self = bit(18);

// Opposites: a unit has exactly one of each pair.
inline constexpr Traits vulnerable = bit(19), invulnerable = bit(20);
inline constexpr Traits hero = bit(21), nonhero = bit(22);
inline constexpr Traits mechanical = bit(23), organic = bit(24);
inline constexpr Traits ancient = bit(25), nonancient = bit(26);
inline constexpr Traits sapper = bit(27), nonsapper = bit(28);
inline constexpr Traits undead = bit(29), not_undead = bit(30);
inline constexpr Traits alive = bit(31), dead = bit(32);

// What families ask for beside the mask.
inline constexpr Traits no_mana = bit(33), melee = bit(34), ranged = bit(35), weaponless = bit(36);

/// Every unit has this, so that a mask with no kind needs no branch.
inline constexpr Traits any_kind = bit(37);

}  // namespace trait
}  // namespace aurasim

#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace aurasim {

/// What stands between damage and a unit's life depends on its kind. Files store these numbers.
enum class DamageKind : std::uint8_t {
    direct,     ///< It takes life as it is: the `damage` command, thorns and flames.
    attack,     ///< A weapon's blow, splash or bounce.
    strike,     ///< The `strike` command. It meets armor, but not the table of damage.
    magic,      ///< It does not reach the spell immune.
    universal,  ///< Magic that does.
    physical,
    poison,  ///< It leaves at least 1 life.
};

enum class HealingKind : std::uint8_t { spell, lifesteal };

// In the order of the enums.
inline constexpr auto damage_kind_names = std::to_array<std::string_view>(
    {"direct", "attack", "strike", "magic", "universal", "physical", "poison"});
inline constexpr auto healing_kind_names = std::to_array<std::string_view>({"spell", "lifesteal"});

/// What timed buffs and passives can make of a unit, one bit each. Files store these bits.
using Statuses = std::uint32_t;

namespace status {

inline constexpr Statuses stunned = 1U << 0U;   ///< It does not move, swing or cast.
inline constexpr Statuses held = 1U << 1U;      ///< It does not move.
inline constexpr Statuses disarmed = 1U << 2U;  ///< It does not swing.
inline constexpr Statuses immune = 1U << 3U;    ///< Magic passes it over.
inline constexpr Statuses invulnerable = 1U << 4U;
inline constexpr Statuses invisible = 1U << 5U;
inline constexpr Statuses grounded = 1U << 6U;    ///< `air` counts as `ground`.
inline constexpr Statuses asleep = 1U << 7U;      ///< No attacker picks it, and some poisons spare it.
inline constexpr Statuses unpickable = 1U << 8U;  ///< No spell, blow or aura picks it.
/// Those above change a unit's derived stats. Those below only mark one of its buffs.
inline constexpr Statuses of_the_unit = (1U << 9U) - 1;

inline constexpr Statuses cold = 1U << 9U;             ///< A unit holds only one such buff.
inline constexpr Statuses shielded = 1U << 10U;        ///< Its Mana Shield is on.
inline constexpr Statuses retaliates = 1U << 11U;      ///< The buff's row has a WhenStruck.
inline constexpr Statuses ends_on_action = 1U << 12U;  ///< The buff ends when the unit strikes or casts.
inline constexpr Statuses sure_hit = 1U << 13U;        ///< Its next blow cannot miss.
inline constexpr Statuses transformed = 1U << 14U;     ///< It leaves its form when the buff ends.
inline constexpr Statuses channelled = 1U << 15U;      ///< The buff and the unit's channel end together.
inline constexpr Statuses all = (1U << 16U) - 1;

/// The statuses that users are told of.
inline constexpr auto names =
    std::to_array<std::pair<Statuses, std::string_view>>({{stunned, "stunned"},
                                                          {held, "held"},
                                                          {disarmed, "disarmed"},
                                                          {immune, "immune"},
                                                          {invulnerable, "invulnerable"},
                                                          {invisible, "invisible"},
                                                          {grounded, "grounded"},
                                                          {asleep, "asleep"},
                                                          {unpickable, "unpickable"},
                                                          {cold, "cold"},
                                                          {shielded, "shielded"}});

}  // namespace status

}  // namespace aurasim

#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "sim/rules/passives.hpp"

/// When a unit is invisible, and when it gives and receives auras.
namespace aurasim {

/// Each of these makes a unit invisible by itself.
enum class Invisibility : std::uint8_t { flag, spell, ghost, permanent_invisibility, shadow_meld };

inline constexpr std::array causes_of_invisibility{Invisibility::flag, Invisibility::spell,
                                                   Invisibility::ghost, Invisibility::permanent_invisibility,
                                                   Invisibility::shadow_meld};

/// What invisibility depends on, beside a unit's passives and the time of day.
struct Stealth {
    bool flag = false;
    bool has_order = false;
    Tick last_acted_at = 0;  ///< When it last spawned, was revived, struck or cast.
    Tick still_since = 0;    ///< The same, or when it last arrived, was stopped or was placed.
};

/// The tick from which one cause makes the unit invisible, if nothing changes meanwhile.
inline Tick invisible_from(Invisibility cause, const Stealth& unit, const Passives& passives, bool day) {
    switch (cause) {
        case Invisibility::flag: return unit.flag ? 0 : never;
        case Invisibility::spell: return (passives.statuses & status::invisible) != 0 ? 0 : never;
        case Invisibility::ghost: return passives.ghost ? 0 : never;
        case Invisibility::permanent_invisibility: return later(unit.last_acted_at, passives.fade_delay);
        case Invisibility::shadow_meld:
            if (unit.has_order) return never;
            return later(unit.still_since, day ? passives.meld_delay_by_day : passives.meld_delay_at_night);
    }
    return never;
}

/// The unit is visible before this tick.
inline Tick visible_until(const Stealth& unit, const Passives& passives, bool day) {
    Tick until = never;
    for (const Invisibility cause : causes_of_invisibility) {
        until = std::min(until, invisible_from(cause, unit, passives, day));
    }
    return until;
}

/// The first cause that holds at `now`; empty if the unit is visible.
inline std::optional<Invisibility> cause_of_invisibility(const Stealth& unit, const Passives& passives,
                                                         bool day, Tick now) {
    for (const Invisibility cause : causes_of_invisibility) {
        if (now >= invisible_from(cause, unit, passives, day)) return cause;
    }
    return std::nullopt;
}

/// A unit is present when it is alive, is not scenery and is not hidden. It may be invisible.
constexpr bool is_present(bool alive, bool scenery, bool hidden) {
    return alive && !scenery && !hidden;
}

struct Activity {
    bool present = false;
    bool visible = false;
};

/// Only an active unit pulses or autocasts.
constexpr bool is_active(Activity unit) {
    return unit.present && unit.visible;
}

constexpr bool gives_auras(Activity unit) {
    return is_active(unit);
}

constexpr bool receives_auras(Activity unit, const Switches& switches) {
    return unit.present && (unit.visible || switches.invisible_receive);
}

}  // namespace aurasim

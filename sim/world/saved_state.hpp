#pragma once

#include <optional>
#include <vector>

#include "sim/world/events.hpp"

/// A world as settled values, with nothing of how it is stored: what saves and keyframes hold.
namespace aurasim {

/// Blighted points (first..last, row), counted in steps of 128 from the origin.
struct BlightSpan {
    std::int32_t row = 0;
    std::int32_t first = 0;
    std::int32_t last = 0;

    bool operator==(const BlightSpan&) const = default;
};

/// One upgrade that a player has, at level 1 or more.
struct SavedResearch {
    int player = 0;
    Rawcode upgrade;
    int level = 1;

    bool operator==(const SavedResearch&) const = default;
};

struct SavedGlobals {
    Tick tick = 0;  ///< The next to be played.
    UnitId highest_unit = 0;
    EffectId last_effect = 0;
    ClockSetting clock;
    std::vector<std::uint32_t> allies;  ///< For each slot, a bit for each slot that it is allied to.
    std::vector<BlightSpan> blight;
    std::vector<SavedResearch> research{};  ///< Sorted by player, then upgrade.
    Fighting fighting{};
    std::vector<Amount> handicaps{};  ///< For each slot, or none if all are 1.
    ScriptTraces script{};

    bool operator==(const SavedGlobals&) const = default;
};

struct SavedOrder {
    Point goal;
    Amount travelled;

    bool operator==(const SavedOrder&) const = default;
};

struct SavedUnit {
    UnitId id = 0;
    Loadout loadout;
    int owner = 0;
    Point at;  ///< With an order, where it began.
    std::optional<SavedOrder> order;
    Amount life, mana;
    bool dead = false;
    bool hidden = false;
    bool invisible = false;
    bool invulnerable = false;
    bool on_blight = false;
    bool fresh = false;  ///< Spawned or revived in the coming tick.
    Tick struck_at = 0;  ///< When it last spawned, was revived, struck or cast.
    Tick still_since = 0;
    std::vector<HeldAura> auras;
    std::vector<ShownEffect> effects;
    UnitExtras extras{};

    bool operator==(const SavedUnit&) const = default;
};

}  // namespace aurasim

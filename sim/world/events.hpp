#pragma once

#include <variant>

#include "sim/rules/ruleset.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

/// What a client must know of a unit to draw it.
struct UnitSummary {
    UnitId unit = 0;
    Rawcode type;
    Point at;
    std::uint8_t owner = 0;
    bool scenery = false;
    bool dead = false;
    bool by_filter = false;  ///< Set by the server when it only entered or left a client's filter.

    bool operator==(const UnitSummary&) const = default;
};

struct UnitBuff {
    UnitId unit = 0;
    Rawcode family;
    Rawcode buff;

    auto operator<=>(const UnitBuff&) const = default;
};

struct UnitEffect {
    EffectId effect = 0;
    UnitId unit = 0;
    Rawcode family;
    ArtId art = no_art;
    Role role = Role::source;

    auto operator<=>(const UnitEffect&) const = default;
};

/// An event that ends something carries all of its fields, so that any run of events can be undone.
namespace event {

struct UnitSpawn : UnitSummary {};
struct UnitRemove : UnitSummary {};
struct BuffAdd : UnitBuff {};
struct BuffRemove : UnitBuff {};
struct EffectSpawn : UnitEffect {};
struct EffectDestroy : UnitEffect {};

struct UnitDeath {
    UnitId unit = 0;
    bool operator==(const UnitDeath&) const = default;
};

struct UnitRevive {
    UnitId unit = 0;
    bool operator==(const UnitRevive&) const = default;
};

struct OwnerChange {
    UnitId unit = 0;
    std::uint8_t owner = 0;
    std::uint8_t previous = 0;
    bool operator==(const OwnerChange&) const = default;
};

}  // namespace event

/// Hashes hold an event's place in this list, so new ones go at the end.
using Event =
    std::variant<event::UnitSpawn, event::UnitRemove, event::UnitDeath, event::UnitRevive, event::OwnerChange,
                 event::BuffAdd, event::BuffRemove, event::EffectSpawn, event::EffectDestroy>;

inline UnitId unit_of(const Event& happened) {
    return std::visit([](const auto& each) { return each.unit; }, happened);
}

}  // namespace aurasim

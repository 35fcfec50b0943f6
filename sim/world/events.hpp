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

/// A unit has another owner, or another form.
struct OwnerChange {
    UnitId unit = 0;
    std::uint8_t owner = 0;
    std::uint8_t previous = 0;
    Rawcode type{}, previous_type{};  ///< Both are none unless its form has changed.
    bool operator==(const OwnerChange&) const = default;
};

/// Something that happened in a fight. A world tells these only after World::set_combat_events(), and no hash
/// holds them.
struct Combat {
    enum class What : std::uint8_t {
        cast,       ///< `unit` is the target, or the caster if the spell has none.
        hit,        ///< The amount may be more than the unit had left.
        heal,       ///< The life that the unit has gained.
        prevented,  ///< Damage that the ability has kept from the unit.
        wasted,     ///< Healing past the unit's maximum.
        boosted,    ///< The part of the last hit that is owed to this ability.
    };

    What what = What::cast;
    std::uint8_t kind = 0;  ///< The DamageKind of a hit, or the HealingKind of a heal.
    UnitId source = 0;      ///< 0 for a command.
    UnitId unit = 0;
    Rawcode ability;  ///< None for a weapon or a command.
    Amount amount;

    bool operator==(const Combat&) const = default;
};

}  // namespace event

/// Hashes hold an event's place in this list, so new ones go at the end.
using Event =
    std::variant<event::UnitSpawn, event::UnitRemove, event::UnitDeath, event::UnitRevive, event::OwnerChange,
                 event::BuffAdd, event::BuffRemove, event::EffectSpawn, event::EffectDestroy, event::Combat>;

inline UnitId unit_of(const Event& happened) {
    return std::visit([](const auto& each) { return each.unit; }, happened);
}

inline bool is_combat(const Event& happened) {
    return std::holds_alternative<event::Combat>(happened);
}

/// Which Combat events a world tells.
enum class CombatEvents : std::uint8_t {
    none,
    visible,  ///< Casts, hits, heals and prevented damage.
    /// All that a ledger needs. It also has wasted healing, boosts, and once a second what auras and timed
    /// buffs have regenerated, which costs a look at every unit.
    all,
};

}  // namespace aurasim

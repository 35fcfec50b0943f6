#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "sim/base/geometry.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/model/values.hpp"

namespace aurasim {

/// Every change to a world is one of these. docs/scenarios.md says when each is rejected.
namespace command {

struct Spawn {
    UnitId unit = 0;  ///< 0 takes one above the highest so far.
    Rawcode type{};
    int owner = 0;
    Point at{};
    int level = 1;
    std::optional<Amount> life{};
    std::optional<Amount> mana{};
    bool scenery = false;
    std::optional<Amount> lifetime{};  ///< In seconds.
};

struct Remove {
    UnitId unit = 0;
};

struct Revive {
    UnitId unit = 0;
};

struct Stop {
    UnitId unit = 0;
};

struct Place {
    UnitId unit = 0;
    Point at;
};

struct Move {
    UnitId unit = 0;
    Point goal;
};

struct Set {
    UnitId unit = 0;
    std::optional<Amount> life{};
    std::optional<Amount> mana{};
    std::optional<int> level{};
    std::optional<int> owner{};
    std::optional<bool> hidden{};
    std::optional<bool> invisible{};
    std::optional<bool> invulnerable{};
    std::optional<Amount> lifetime{};  ///< In seconds from now.
};

struct AddAbility {
    UnitId unit = 0;
    Rawcode ability;
    int rank = 1;
};

struct RemoveAbility {
    UnitId unit = 0;
    Rawcode ability;
};

struct Learn {
    UnitId unit = 0;
    Rawcode ability;
};

struct AddItem {
    UnitId unit = 0;
    Rawcode item;
};

struct RemoveItem {
    UnitId unit = 0;
    Rawcode item;
};

struct Damage {
    UnitId unit = 0;
    Amount amount;
};

struct Strike {
    UnitId unit = 0;
    UnitId target = 0;
    Amount damage;
};

struct Ally {
    int player = 0;
    int other = 0;
    bool allied = false;
};

struct SetTime {
    Amount hour;
    bool frozen = false;
};

struct Blight {
    Point centre;
    Amount radius;
    bool blighted = false;
};
struct Research {
    int player = 0;
    Rawcode upgrade;
    int level = 1;
};
/// A spell ignores the target or the point if it has no use for it.
struct Cast {
    UnitId unit = 0;
    Rawcode ability;
    UnitId target = 0;  ///< 0 for the unit itself.
    Point at{};
};
struct UseItem {
    UnitId unit = 0;
    Rawcode item;
    UnitId target = 0;  ///< 0 for the unit itself.
    Point at{};
};
struct Toggle {
    UnitId unit = 0;
    Rawcode ability;
    bool on = false;
};

struct Attack {
    UnitId unit = 0;
    UnitId target = 0;  ///< With 0 it walks to `goal`, and fights the foes that it meets.
    Point goal{};
};

/// Scales the max life of a player's units.
struct Handicap {
    int player = 0;
    Amount share = one;
};

/// Adds to a unit for good, as a tome does. Life and mana are added to their maximums.
struct Gain {
    UnitId unit = 0;
    Amount life{}, mana{}, strength{}, agility{}, intelligence{};
};

/// Follows the commands of a map's script. It notes which units that has hidden, and whether it froze the
/// clock.
struct EndScript {};

/// Seeds all chance from now on. A new world has the seed 0.
struct Seed {
    std::uint64_t value = 0;
};

}  // namespace command

/// Hashes hold a command's place in this list, so new ones go at the end.
using Command =
    std::variant<command::Spawn, command::Remove, command::Revive, command::Stop, command::Place,
                 command::Move, command::Set, command::AddAbility, command::RemoveAbility, command::Learn,
                 command::AddItem, command::RemoveItem, command::Damage, command::Strike, command::Ally,
                 command::SetTime, command::Blight, command::Research, command::Cast, command::UseItem,
                 command::Toggle, command::Attack, command::Seed, command::Handicap, command::Gain,
                 command::EndScript>;

/// What came of a command.
struct Outcome {
    UnitId unit = 0;          ///< The unit that it named or spawned.
    std::string rejection{};  ///< Why it changed nothing; empty if it was applied.
    std::optional<Amount>
        dealt{};          ///< For a strike: its damage after armor, and 0 on an invulnerable target.
    UnitId summoned = 0;  ///< The unit that a spell spawned.

    [[nodiscard]] bool accepted() const { return rejection.empty(); }
};

/// What a command would cost, in the units of World::work().
struct WorkEstimate {
    std::uint64_t spent = 0;    ///< On making this estimate.
    std::uint64_t to_come = 0;  ///< On the command itself, if it is applied to the world as it stands.
};

}  // namespace aurasim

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

}  // namespace command

/// Hashes hold a command's place in this list, so new ones go at the end.
using Command = std::variant<command::Spawn, command::Remove, command::Revive, command::Stop, command::Place,
                             command::Move, command::Set, command::AddAbility, command::RemoveAbility,
                             command::Learn, command::AddItem, command::RemoveItem, command::Damage,
                             command::Strike, command::Ally, command::SetTime, command::Blight>;

/// What came of a command.
struct Outcome {
    UnitId unit = 0;          ///< The unit that it named or spawned.
    std::string rejection{};  ///< Why it changed nothing; empty if it was applied.

    [[nodiscard]] bool accepted() const { return rejection.empty(); }
};

}  // namespace aurasim

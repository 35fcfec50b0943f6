#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/rules/families.hpp"

namespace aurasim {

/// Whom a spell is cast on.
enum class Aim : std::uint8_t {
    target,            ///< One unit within Rng.
    around,            ///< Each unit within Area of the caster.
    target_or_around,  ///< Around when DataD is set, and otherwise a target.
    other_in_area,     ///< One unit other than the caster, within Area.
    neediest,          ///< The neediest units within Area.
    point,             ///< A point within Rng.
};

/// What a spell does. sim/model/spells.hpp has the formulas.
enum class Action : std::uint8_t {
    buff,       ///< Gives a timed buff with `stats`.
    over_time,  ///< Gives a timed buff that spreads `life` and `mana` over its ticks. DataE makes it fragile.
    restore,    ///< Gives `life` and `mana` at once.
    well,    ///< Turns the caster's mana into life and mana. `life` and `mana` are the prices of one point.
    statue,  ///< Gives `life` and `mana` at once, and a timed buff that marks the unit as served.
    summon,  ///< Spawns UnitID for the time Dur.
};

/// One stat that a timed buff changes, by the value in one Data slot.
struct BuffStat {
    Stat stat = Stat::none;
    DataSlot slot = data_a;
    bool negated = false;
};

/// One kind of spell. To add one, add a row in spells.cpp.
struct Spell {
    Rawcode code;
    std::string_view name;
    Aim aim = Aim::target;
    Action action = Action::buff;
    std::optional<DataSlot> life{};
    std::optional<DataSlot> mana{};
    std::array<BuffStat, 4> stats{};
    bool autocasts = false;  ///< `toggle` can switch it on.
};

std::span<const Spell> spells();

/// Null when the code is no spell.
const Spell* find_spell(Rawcode code);

/// The code of a spellbook, whose DataA lists the abilities that it holds.
inline constexpr Rawcode spellbook_code = "Aspb"_id;

}  // namespace aurasim

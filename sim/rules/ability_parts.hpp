#pragma once

#include <variant>
#include <vector>

#include "sim/rules/families.hpp"

/// The parts that the rows of ability_table.cpp are made of. They are plain data, and know nothing of each
/// other. sim/model/spells.hpp has their formulas, sim/world/spells runs them, and sim/words puts them into
/// words.
namespace aurasim::part {

/// A number of a row. It is usually a column of the ability's rank, such as DataA, times a factor.
struct Number {
    enum class From : std::uint8_t { nowhere, constant, data, column };

    From from = From::nowhere;
    DataSlot slot = data_a;
    Amount Rank::*column = nullptr;
    Amount factor = one;

    /// Whether the row gives this number at all. One that it leaves out counts as 0.
    constexpr explicit operator bool() const { return from != From::nowhere; }

    [[nodiscard]] constexpr Amount of(const Rank& rank) const {
        if (from == From::nowhere) return zero;
        if (from == From::constant) return factor;
        const Amount value = from == From::data ? rank.data[slot] : rank.*column;
        return factor == one ? value : factor * value;
    }

    constexpr Number operator-() const { return {from, slot, column, -factor}; }
};

constexpr Number constant(Amount value) {
    return {.from = Number::From::constant, .factor = value};
}

// The numbers have the names of the game's columns.
// NOLINTBEGIN(readability-identifier-naming)
inline constexpr Number A{Number::From::data, data_a}, B{Number::From::data, data_b},
    C{Number::From::data, data_c}, D{Number::From::data, data_d}, E{Number::From::data, data_e},
    F{Number::From::data, data_f}, G{Number::From::data, data_g}, H{Number::From::data, data_h},
    I{Number::From::data, data_i};
inline constexpr Number Area{.from = Number::From::column, .column = &Rank::area};
inline constexpr Number Rng{.from = Number::From::column, .column = &Rank::range};
inline constexpr Number Dur{.from = Number::From::column, .column = &Rank::duration};
inline constexpr Number CastColumn{.from = Number::From::column, .column = &Rank::cast};
// NOLINTEND(readability-identifier-naming)

// Triggers say when an ability acts.

/// It acts when `cast` or `use_item` names it. The caster pays Cost, and then waits for Cool.
struct Cast {
    Number range = Rng;  ///< How far away a target or a spot may be.

    /// If given, the caster pays Cost for each unit that the spell acts on, but for at most this many.
    Number paid_targets{};

    bool only_in_need = false;  ///< It is refused if it would serve one unit, and that unit is not in need.
    bool autocasts =
        false;  ///< `toggle` can switch it on. It is then cast once a second, on whoever needs it.
    Number autocast_above{};  ///< If given, it autocasts only while the caster has more mana than this.
    bool autocasts_by_share =
        false;  ///< It takes the unit with the least share of its life, and not the neediest.
};

/// It acts by itself, again and again. Such an ability is called a pulse.
struct Periodic {
    Number period = constant(one);  ///< In seconds.

    /// If given, the ability is a flame. Of a unit's flames only the strongest acts, and shows its buff's
    /// art.
    Number flame_strength{};

    /// If given, the flame acts only while `toggle` has it on, and costs this much mana a second.
    Number upkeep{};
    Number reserve{};  ///< Switching it on takes Cost, and needs this much more.
};

using Trigger = std::variant<Cast, Periodic>;

// Selectors say on whom it acts. Each takes only units that are present, and that the rank's mask admits.

/// The unit that the command names, or else the caster.
struct Target {
    bool not_caster = false;
    Number around_if{};  ///< At a rank at which this is not 0, the selector is Around.
};

/// The caster, whatever the mask.
struct Self {};

/// Each unit within Area of the caster. With no Area, it is the caster alone, whatever the mask.
struct Around {};

/// Each other unit within Area of the caster that is not invulnerable.
struct Victims {};

/// The units within Area that lack the most of what the outcomes give, and do not hold the ability's buff.
struct Neediest {
    Number count;  ///< At least one.
};

/// No unit, but the point that the command names.
struct Spot {};

using Selector = std::variant<Self, Target, Around, Victims, Neediest, Spot>;

// Outcomes say what it does to each unit that was selected.

/// Takes life. A negative amount counts as 0.
struct Damage {
    /// Another amount, for units within a radius of the caster.
    struct Ring {
        Number radius, amount;
    };

    Number amount;
    std::vector<Ring> rings{};  ///< Of those that hold a unit, the last counts.
};

/// Gives life and mana at once. A negative amount counts as 0.
struct Restore {
    Number life{}, mana{};
};

/// Fills the unit with life and mana, as far as the caster's mana can pay for them.
struct Transfer {
    Number life_price{}, mana_price{};  ///< The mana that one point costs. What has no price is not given.
};

/// Gives the ability's timed buff.
struct GiveBuff {
    struct Change {
        Stat stat;
        Number amount;
    };

    std::vector<Change> stats{};
    Number seconds{};       ///< If left out, it lasts Dur, or HeroDur on a hero.
    Number life{}, mana{};  ///< What it gives over its whole time, in equal parts at the end of each second.
    Number damage{};        ///< What it takes each second.
    bool from_the_start = false;  ///< Each beat comes at the start of its second.
    Number fragile{};             ///< If not 0, the buff ends when the unit is hurt.
};

/// Adds to the unit for good. Max life that it gains is also added to its life.
struct Gain {
    Number life{}, agility{}, intelligence{}, strength{};
};

/// Spawns a unit of the type UnitID for the caster's owner, which lives for Dur. It goes with Spot.
struct Summon {};

using Outcome = std::variant<Damage, Restore, Transfer, GiveBuff, Gain, Summon>;

}  // namespace aurasim::part

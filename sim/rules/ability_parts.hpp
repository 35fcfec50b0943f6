#pragma once

#include <algorithm>
#include <variant>
#include <vector>

#include "sim/rules/families.hpp"
#include "sim/rules/statuses.hpp"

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
    constexpr Number operator/(std::int64_t divisor) const {
        return {from, slot, column, factor.scaled(one, Amount::whole(divisor))};
    }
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
inline constexpr Number HeroDur{.from = Number::From::column, .column = &Rank::hero_duration};
inline constexpr Number Cool{.from = Number::From::column, .column = &Rank::cooldown};
inline constexpr Number CastColumn{.from = Number::From::column, .column = &Rank::cast};
// NOLINTEND(readability-identifier-naming)

/// What the code that runs a row must know of a selector or an outcome. A part gives them from `flags()`, and
/// leaves that out if it has none.
using Flags = std::uint8_t;
namespace flag {
inline constexpr Flags heals = 1U << 0U;            ///< It gives life or mana at once.
inline constexpr Flags passes_immunity = 1U << 1U;  ///< It acts on a unit that stops the row's magic.
inline constexpr Flags acts_on_the_dead = 1U << 2U;
inline constexpr Flags searches = 1U << 3U;       ///< It looks at the units in an area.
inline constexpr Flags keeps_running = 1U << 4U;  ///< It goes on after the cast.
inline constexpr Flags outermost = 1U << 5U;      ///< It cannot stand inside another part.
inline constexpr Flags needs_a_blow = 1U << 6U;
}  // namespace flag

/// Whose units a part takes. Any side but the first stands in for the relation words of the mask.
enum class Side : std::uint8_t {
    by_mask,
    foes,     ///< Enemies and Neutral Hostile.
    friends,  ///< The caster, its player's units and allies.
    all,      ///< Friends and foes, but not other neutrals.
    own,      ///< The units of the caster's player.
};

enum class Sort : std::uint8_t { any, undead, not_undead, summoned, hero, nonhero, tauren };

// Triggers say when an ability acts.

/// It acts when `cast` or `use_item` names it. The caster pays Cost, and then waits for Cool.
struct Cast {
    Number range = Rng;  ///< How far away a target or a spot may be.

    /// If given, the caster pays Cost for each unit that the spell acts on, but for at most this many.
    Number paid_targets{};

    bool only_in_need = false;  ///< It is refused if it would serve one unit, and do nothing for that unit.

    /// `toggle` can switch it on. It is then cast once a second, on whoever lacks the life or mana that it
    /// gives.
    bool autocasts = false;
    Number autocast_above{};  ///< If given, it autocasts only while the caster has more mana than this.

    /// It autocasts on the unit with the least share of its life, and not on the neediest.
    bool autocasts_by_share = false;

    bool channel = false;  ///< It ends the caster's order, and lasts until the caster does something else.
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

/// It rides on its owner's blows, if its mask admits the target. The unit that is struck is the Target.
struct OnBlow {
    /// The riders of a blow act in this order. The last acts after the blow's damage.
    enum class Stage : std::uint8_t { multiply, add, afflict, follow };

    Stage stage = Stage::afflict;
    Number chance{};  ///< If given, it acts by this rising chance in percent, and never on a `strike`.
    Side side = Side::by_mask;
    bool is_orb = false;  ///< Of a unit's orbs only the earliest acts.
    bool melee_only = false;
    bool on_splash = false;  ///< It also acts on the units that the blow splashes.
};

/// It acts some seconds after its owner dies, if Cool has passed. Its outcome is a Revive.
struct OnDeath {
    Number delay;
    bool is_spent = false;  ///< It is used only if no other revival is ready, and is then used up.
};

/// It acts on its owner when `toggle` switches it on, which takes Cost. It gives a buff that lasts
/// `Until::switched_off`, and it goes off when that buff ends or its owner loses the ability. Cool plays no
/// part.
struct Switched {};

using Trigger = std::variant<Cast, Periodic, OnBlow, OnDeath, Switched>;

// Selectors say on whom it acts. Each takes only units that are present, and that the rank's mask admits.

/// The unit that the command names, or else the caster.
struct Target {
    bool not_caster = false;
    Number around_if{};  ///< At a rank at which this is not 0, the selector is Around.
    Side side = Side::by_mask;
};

/// The caster, whatever the mask.
struct Self {};

/// Each unit within Area of the caster. With no Area, it is the caster alone, whatever the mask.
struct Around {
    static constexpr Flags flags() { return flag::searches | flag::outermost; }
};

/// Each other unit within Area of the caster that is not invulnerable.
struct Victims {
    static constexpr Flags flags() { return flag::searches | flag::outermost; }
};

/// The units within Area that lack the most of what the outcomes give, and do not hold the ability's buff.
struct Neediest {
    Number count;  ///< At least one.

    static constexpr Flags flags() { return flag::searches | flag::outermost; }
};

/// No unit, but the point that the command names. It is for a Summon, a Sweep, or waves that select a Circle.
struct Spot {
    static constexpr Flags flags() { return flag::outermost; }
};

/// Each unit within a radius.
struct Circle {
    enum class Centre : std::uint8_t {
        caster,
        aim,  ///< The point or the unit that the ability is aimed at.
    };

    Centre centre = Centre::aim;
    Side side = Side::by_mask;
    Number radius = Area;
    bool others_only = false;    ///< It leaves out the unit that the ability is aimed at.
    bool unmarked_only = false;  ///< It leaves out the units that hold the code's mark.

    static constexpr Flags flags() { return flag::searches; }
};

/// The nearest visible foe within Area of the caster that the ability can hurt, and that does not hold its
/// buff.
struct Nearest {
    static constexpr Flags flags() { return flag::searches; }
};

/// The nearest corpses.
struct Corpses {
    Number count = constant(one);
    Number radius = Rng;
    Side side = Side::by_mask;
    Sort sort = Sort::any;
    bool best_first = false;  ///< Those of the caster's own player come first, and then the highest `level`.

    static constexpr Flags flags() { return flag::searches; }
};

/// The tree that the command names.
struct Tree {
    static constexpr Flags flags() { return flag::outermost; }
};

using Selector = std::variant<Self, Target, Around, Victims, Neediest, Spot, Circle, Nearest, Corpses, Tree>;

// Outcomes say what it does to each unit that was selected.

struct Outcome;
using Outcomes = std::vector<Outcome>;

/// Takes life. A negative amount counts as 0.
struct Damage {
    /// Another amount, for units within a radius of the selector's centre.
    struct Ring {
        Number radius, amount;
    };
    /// What the amount is a share of.
    enum class Of : std::uint8_t { nothing, max_life, blow };

    Number amount;
    std::vector<Ring> rings{};  ///< Of those that hold a unit, the last counts.
    Of of = Of::nothing;
    Number cap{};            ///< No unit takes more than this divided by the number of units. 0 is no limit.
    Number on_structures{};  ///< If given, a structure takes this many times as much.
    bool heals_caster = false;

    [[nodiscard]] Flags flags() const { return of == Of::blow ? flag::needs_a_blow : 0; }
};

/// Gives life and mana at once. A negative amount counts as 0.
struct Restore {
    Number life{}, mana{};
    Number cap{}, on_structures{};  ///< For the life, as in Damage.

    static constexpr Flags flags() { return flag::heals | flag::passes_immunity; }
};

/// Gives the unit life and mana that the caster loses. The caster keeps at least 1 life.
struct Donate {
    Number life, mana;
};

/// Takes up to this much mana.
struct TakeMana {
    enum class Keeps : std::uint8_t { nothing, all, what_it_lacks };

    Number amount;
    Number damage{};  ///< For each point that it takes. It is added to a blow that has yet to land.
    Keeps keeps = Keeps::nothing;  ///< What the caster gets.
};

/// The unit dies, and the caster gains shares of the life that it had.
struct Sacrifice {
    Number mana, life;
    Number mana_is_flat, life_is_flat;  ///< If not 0, the number is the amount itself.
};

/// Ends the unit's timed buffs that can be dispelled, and hurts a summoned foe.
struct Dispel {
    Number damage;
    /// If not 0, a friend loses only the buffs that foes gave it, and a foe only its others.
    Number by_side{};
    /// What the caster gains for each unit that lost a buff, and for each buff.
    Number life_a_unit{}, mana_a_unit{}, life_a_buff{}, mana_a_buff{};
    Number only_foes_yield{};
};

/// Fills the unit with life and mana, as far as the caster's mana can pay for them.
struct Transfer {
    Number life_price{}, mana_price{};  ///< The mana that one point costs. What has no price is not given.

    static constexpr Flags flags() { return flag::heals | flag::passes_immunity; }
};

/// Gives the ability's timed buff.
struct GiveBuff {
    struct Change {
        Stat stat;
        Number amount;
        Number steps{};  ///< If given, the amount eases to 0 in this many equal steps. With 0 steps there is
                         ///< none.
        Number fade{};   ///< If given, it is multiplied each second by the share of time left, to this power.
        Number delay{}, hero_delay{};  ///< If given, it starts after so many seconds.
    };
    enum class Id : std::uint8_t {
        own,        ///< The rank's buff id.
        none,       ///< No id, so that a row can give this beside its own buff.
        mark,       ///< No id. Its time is rounded down, and no dispel ends it. See Circle::unmarked_only.
        cold,       ///< `Bfro`, with the amounts of the gameplay constants.
        by_flight,  ///< The rank's first id on a flier, and else its second.
        /// The rank's second id if it gives only life, its third if only mana, and else its first. Both
        /// `life` and `mana` must be Data columns.
        by_pool,
    };
    enum class Until : std::uint8_t { time_is_up, life_is_full, switched_off };

    std::vector<Change> stats{};
    Statuses statuses = 0;
    Id id = Id::own;
    Until until = Until::time_is_up;
    Number seconds{};          ///< If left out, it lasts Dur, or HeroDur on a hero.
    Number hero_seconds{};     ///< If given, it stands in for `seconds` on a hero.
    Number most_life{};        ///< If given, it ends when its life a second has added up to this.
    Number invisible_after{};  ///< If given, the unit is invisible after so many seconds.
    Number sure_hit{};         ///< If not 0, the unit's next blow cannot miss.
    Number life{}, mana{};  ///< What it gives over its whole time, in equal parts at the end of each second.
    Number damage{};        ///< What it takes at each beat.
    Number every{};         ///< The seconds from one beat of damage to the next, if they are not 1.
    bool from_the_start = false;   ///< Each beat comes at the start of its period.
    bool is_direct = false;        ///< Its damage is direct, whatever the row's kind.
    bool spares_sleepers = false;  ///< A sleeping unit takes no beat.
    Number poison_bits{};          ///< Bit flags: 1 adds each attacker's damage, and 8 lets it kill.
    Number fragile{};              ///< If not 0, the buff ends when the unit is hurt.
    bool reaches_the_immune = false;
    bool resists_dispel = false;  ///< Stuns, forms and invulnerability do so without this.

    /// Whether the buff must be worked out again in each tick.
    [[nodiscard]] bool changes_with_time() const {
        const auto changes = [](const Change& each) { return each.steps || each.fade || each.delay; };
        return invisible_after || until == Until::life_is_full || std::ranges::any_of(stats, changes);
    }

    [[nodiscard]] Flags flags() const { return reaches_the_immune ? flag::passes_immunity : 0; }
};

/// Adds to the unit for good. Max life that it gains is also added to its life.
struct Gain {
    Number life{}, agility{}, intelligence{}, strength{};
};

/// Spawns a unit of the type UnitID for the caster's owner, which lives for Dur. It goes with Spot.
struct Summon {};

/// Brings a dead unit back to life. What is left out is full for life, and stays as it was for mana.
struct Revive {
    Number life_share{}, mana_share{};
    Number life{}, mana{};  ///< A negative amount counts as left out.

    static constexpr Flags flags() { return flag::passes_immunity | flag::acts_on_the_dead; }
};

/// Eats the corpse or the tree.
struct Consume {
    static constexpr Flags flags() { return flag::passes_immunity | flag::acts_on_the_dead; }
};

/// Changes the caster from the type DataA into the type UnitID, or back. Only the first way costs mana.
struct ChangeForm {};

/// Changes the blow that the ability rides on, before it lands.
struct Boost {
    Number factor{};  ///< Unless it is 0. Of several, the greatest counts.
    Number added{};

    [[nodiscard]] Flags flags() const { return flag::needs_a_blow | (factor ? flag::passes_immunity : 0); }
};

// The other outcomes hold further outcomes, which decide for themselves whether they reach the immune.

/// Acts only on some of the units.
struct If {
    Side side = Side::by_mask;
    Sort sort = Sort::any;
    Outcomes outcomes;

    static constexpr Flags flags() { return flag::passes_immunity; }
};

/// Selects other units, and acts on those. If several units were selected for it, it does so once for each.
struct Also {
    Selector selector;
    Outcomes outcomes;

    static constexpr Flags flags() { return flag::passes_immunity | flag::acts_on_the_dead; }
};

/// While the unit holds the row's buff, this acts on whoever strikes it in melee. For the parts inside,
/// the unit that holds the buff is the caster.
struct WhenStruck {
    Outcomes outcomes;

    static constexpr Flags flags() { return flag::passes_immunity | flag::outermost; }
};

/// When the waves of a Repeat come. All times are seconds from the cast.
struct Waves {
    Number every;
    Number count{};               ///< If given, there are this many.
    Number until{};               ///< If given, none comes later.
    Number after{};               ///< The first period starts then.
    Number first{};               ///< If given, the first wave comes then, and not after one period.
    bool from_the_start = false;  ///< Each comes at the start of its period.
    bool while_buffed = false;    ///< They go on for as long as the unit holds the row's buff.
    Number leash{};  ///< If given, they end when the target is further than this from the caster.
};

/// Selects and acts again and again. The waves of a channel end with it, and waves that were cast on a
/// Target come only while that unit lives.
struct Repeat {
    Waves waves;
    Selector selector;
    Outcomes outcomes;

    static constexpr Flags flags() { return flag::passes_immunity | flag::keeps_running | flag::outermost; }
};

/// Acts on the unit, and then every 0.25 s on a new one within Area of the last: on the nearest foe, or on
/// the friend that lacks the most life.
struct Chain {
    Side side = Side::foes;
    Number count;  ///< The units in all.
    Number loss;   ///< The share that each jump takes off a Damage and off the life of a Restore. Other
                   ///< outcomes stay whole.
    Outcomes outcomes;

    static constexpr Flags flags() {
        return flag::passes_immunity | flag::acts_on_the_dead | flag::keeps_running | flag::outermost |
               flag::searches;
    }
};

/// A circle starts Area ahead of the caster, and travels towards the point at the ability's Missilespeed. It
/// acts once on each foe that it meets.
struct Sweep {
    Number distance, last_radius;
    Number budget;  ///< The most life that it takes in all. 0 is no limit.
    Outcomes outcomes;

    static constexpr Flags flags() {
        return flag::passes_immunity | flag::keeps_running | flag::outermost | flag::searches;
    }
};

struct Outcome
    : std::variant<Damage, Restore, Donate, TakeMana, Sacrifice, Dispel, Transfer, GiveBuff, Gain, Summon,
                   Revive, Consume, ChangeForm, Boost, If, Also, WhenStruck, Repeat, Chain, Sweep> {
    using variant::variant;
};

}  // namespace aurasim::part

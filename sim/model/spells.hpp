#pragma once

#include <algorithm>

#include "sim/model/abilities.hpp"
#include "sim/model/reach.hpp"
#include "sim/rules/spells.hpp"

/// What a spell costs, whom it can be cast on, and what it gives.
namespace aurasim {

/// A unit's life and mana at one moment.
struct Health {
    Amount life, max_life, mana, max_mana;

    [[nodiscard]] Amount lacking_life() const { return max_life - life; }
    [[nodiscard]] Amount lacking_mana() const { return max_mana - mana; }
};

/// An amount of life and one of mana.
struct LifeAndMana {
    Amount life, mana;
};

/// Mana, a lack or a need is rounded like this before it is compared with anything. Otherwise an error of a
/// billionth could decide differently from exact arithmetic.
constexpr Amount for_comparing(Amount amount) {
    constexpr std::int64_t fifth_place = Amount::scale / 100'000;
    const std::int64_t half = amount < zero ? -fifth_place / 2 : fifth_place / 2;
    return Amount::from_raw_within_limit((amount.raw() + half) / fifth_place * fifth_place);
}

constexpr bool can_afford(Amount mana, Amount cost) {
    return for_comparing(mana) >= cost;
}

/// A circle around a caster, with the mask of its spell or pulse.
struct SpellArea {
    SpellArea(const UnitFacts& from, Amount radius, Traits mask)
        : caster(from), area_squared(radius_squared(radius)), filter(mask, 0) {}

    [[nodiscard]] bool contains(Point at) const { return in_range(caster.at, at, area_squared); }
    [[nodiscard]] bool admits(const UnitFacts& unit, const Alliances& alliances) const {
        return filter.admits(traits_seen_by(caster, unit, alliances));
    }

    /// A spell needs a unit to be present. Unlike an aura, it also acts on the invisible.
    [[nodiscard]] bool covers(const UnitFacts& unit, const Alliances& alliances) const {
        return unit.activity.present && contains(unit.at) && admits(unit, alliances);
    }

    UnitFacts caster;
    std::int64_t area_squared;
    TargetFilter filter;
};

/// The spell's aim at this rank. It is never `target_or_around`.
inline Aim aim_of(const Spell& spell, const Rank& rank) {
    if (spell.aim != Aim::target_or_around) return spell.aim;
    return rank.data[data_d] ? Aim::around : Aim::target;
}

/// A well cannot serve itself.
inline bool can_target_its_caster(const Spell& spell) {
    return spell.aim != Aim::other_in_area;
}

/// How far the spell reaches: Rng or Area, by its aim.
inline Amount reach_of(const Spell& spell, const Rank& rank) {
    const Aim aim = aim_of(spell, rank);
    return aim == Aim::target || aim == Aim::point ? rank.range : rank.area;
}

/// A statue pays for at most this many of the units that it serves.
inline Amount paid_servings(const Rank& rank) {
    return std::max(rank.data[data_e], one);
}

/// The mana that a caster must have.
inline Amount mana_needed(const Spell& spell, const Rank& rank) {
    return spell.action == Action::statue ? rank.cost * paid_servings(rank) : rank.cost;
}

/// The mana that it then pays. `served` counts only for a statue.
inline Amount mana_paid(const Spell& spell, const Rank& rank, std::size_t served) {
    if (spell.action != Action::statue) return rank.cost;
    return rank.cost * std::min(Amount::whole(static_cast<std::int64_t>(served)), paid_servings(rank));
}

/// How many units a statue serves at most.
inline std::size_t servings(const Rank& rank) {
    return static_cast<std::size_t>(std::max<std::int64_t>(rank.cast.floor(), 1));
}

/// The values in the spell's life and mana slots, as authored.
inline LifeAndMana authored_amounts(const Spell& spell, const Rank& rank) {
    return {spell.life ? rank.data.at(*spell.life) : zero, spell.mana ? rank.data.at(*spell.mana) : zero};
}

/// What a spell gives at once. A negative amount counts as 0.
inline LifeAndMana instant_amounts(const Spell& spell, const Rank& rank) {
    const LifeAndMana authored = authored_amounts(spell, rank);
    return {std::max(authored.life, zero), std::max(authored.mana, zero)};
}

/// What a unit lacks of the things that the spell gives.
inline Amount need_of(const Spell& spell, const Rank& rank, const Health& unit) {
    const LifeAndMana gives = instant_amounts(spell, rank);
    return for_comparing((gives.life ? unit.lacking_life() : zero) +
                         (gives.mana ? unit.lacking_mana() : zero));
}

constexpr bool is_in_need(Amount need) {
    return need >= one;
}

/// What a well spends, and what its target gets for that.
struct WellDraught {
    Amount spent;
    LifeAndMana given;
};

/// A well splits its mana evenly between life and mana, and gives either what the other does not need.
inline WellDraught draw_from_well(const Spell& spell, const Rank& rank, Amount mana, const Health& target) {
    const LifeAndMana price = instant_amounts(spell, rank);
    const Amount to_fill_life = target.lacking_life() * price.life;
    const Amount to_fill_mana = target.lacking_mana() * price.mana;
    const Amount half = mana.scaled(one, Amount::whole(2));
    const Amount on_life = std::min(to_fill_life, std::max(half, mana - to_fill_mana));
    const Amount on_mana = std::min(to_fill_mana, mana - on_life);
    return {on_life + on_mana,
            {price.life ? on_life.scaled(one, price.life) : zero,
             price.mana ? on_mana.scaled(one, price.mana) : zero}};
}

/// A well autocasts only while it has more mana than DataC.
inline bool may_autocast(const Spell& spell, const Rank& rank, Amount mana) {
    return spell.action != Action::well || for_comparing(mana) > rank.data[data_c];
}

/// Something that lasts `ticks` from `now` ends in this tick. `ticks` is at least 1.
constexpr Tick last_tick_of(Tick now, Tick ticks) {
    return later(now, ticks - 1);
}

/// A unit holds one timed buff for each of these.
constexpr std::pair<Rawcode, Rawcode> key_of_buff(const TimedBuff& buff) {
    return {buff.code, buff.buff};
}

/// The timed buff that a spell gives in this tick, without its effect. Empty if its duration is not above 0.
std::optional<TimedBuff> timed_buff_of(const AbilityCopy& cast, bool on_hero, Tick now);

/// Whether `toggle` can switch an ability of this code on and off.
bool is_switchable(Rawcode code);

/// What a unit keeps when it dies.
inline UnitExtras after_death(const UnitExtras& extras) {
    return {.cooldowns = extras.cooldowns,
            .spent_charges = extras.spent_charges,
            .decays = extras.decays,
            .lies_through = extras.lies_through};
}

bool is_switched_on(const UnitExtras& extras, Rawcode ability);

/// Null if the ability is ready.
const Cooldown* cooldown_of(const UnitExtras& extras, Rawcode ability);

int charges_spent(const UnitExtras& extras, Rawcode item);

/// The charges that are left on all copies of an item together. `spent` is from charges_spent().
std::int64_t charges_left(const Item& item, const Loadout& loadout, int spent);

}  // namespace aurasim

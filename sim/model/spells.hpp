#pragma once

#include <algorithm>

#include "sim/model/abilities.hpp"
#include "sim/model/reach.hpp"
#include "sim/rules/ability_table.hpp"

/// The formulas of the parts in sim/rules/ability_parts.hpp: what a spell costs, whom it selects, and what it
/// gives.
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
    SpellArea(const UnitFacts& from, Amount its_radius, Traits mask)
        : caster(from), radius(its_radius), area_squared(radius_squared(its_radius)), filter(mask, 0) {}

    /// Whether it reaches a point, or a unit there that has this edge.
    [[nodiscard]] bool contains(Point at, Distance edge) const {
        return in_range(caster.at, at, edge == 0 ? area_squared : range_squared(radius, edge));
    }

    [[nodiscard]] bool admits(const UnitFacts& unit, const Alliances& alliances) const {
        return filter.admits(traits_seen_by(caster, unit, alliances));
    }

    /// A spell needs a unit to be present. Unlike an aura, it also acts on the invisible.
    [[nodiscard]] bool covers(const UnitFacts& unit, const Alliances& alliances) const {
        return unit.activity.present && contains(unit.at, unit.edge) && admits(unit, alliances);
    }

    UnitFacts caster;
    Amount radius;
    std::int64_t area_squared;
    TargetFilter filter;
};

/// The row's selector at this rank.
inline part::Selector selector_at(const AbilityRow& row, const Rank& rank) {
    const part::Target* target = row.find<part::Target>();
    return target != nullptr && target->around_if.of(rank) ? part::Around{} : row.selector;
}

/// What a command must name, beside the ability.
enum class Aim : std::uint8_t { nothing, unit, point };

inline Aim aim_of(const AbilityRow& row, const Rank& rank) {
    const part::Selector selector = selector_at(row, rank);
    if (std::holds_alternative<part::Target>(selector)) return Aim::unit;
    return std::holds_alternative<part::Spot>(selector) ? Aim::point : Aim::nothing;
}

/// How far from the caster the ability reaches.
inline Amount reach_of(const AbilityRow& row, const Rank& rank) {
    const part::Cast* cast = row.find<part::Cast>();
    return cast != nullptr && aim_of(row, rank) != Aim::nothing ? cast->range.of(rank) : rank.area;
}

inline bool can_select_its_caster(const AbilityRow& row) {
    return !row.has<part::Victims>() && !(row.has<part::Target>() && row.find<part::Target>()->not_caster);
}

inline bool selects_only_its_caster(const AbilityRow& row, const Rank& rank) {
    if (row.has<part::Self>()) return true;
    return rank.area <= zero && std::holds_alternative<part::Around>(selector_at(row, rank));
}

inline bool uses_its_mask(const AbilityRow& row, const Rank& rank) {
    return !row.has<part::Spot>() && !selects_only_its_caster(row, rank);
}

inline std::size_t count_of(const part::Neediest& neediest, const Rank& rank) {
    return static_cast<std::size_t>(std::max<std::int64_t>(neediest.count.of(rank).floor(), 1));
}

/// The mana that a caster must have.
inline Amount mana_needed(const part::Cast& cast, const Rank& rank) {
    return cast.paid_targets ? rank.cost * std::max(cast.paid_targets.of(rank), one) : rank.cost;
}

/// The mana that the caster then pays, for a spell that acts on this many units.
inline Amount mana_paid(const part::Cast& cast, const Rank& rank, std::size_t targets,
                        const Corrections& corrections) {
    if (!cast.paid_targets || (targets == 0 && corrections.empty_cast_pays)) return rank.cost;
    return rank.cost * std::min(Amount::whole(static_cast<std::int64_t>(targets)),
                                std::max(cast.paid_targets.of(rank), one));
}

inline bool may_autocast(const part::Cast& cast, const Rank& rank, Amount mana) {
    return !cast.autocast_above || for_comparing(mana) > cast.autocast_above.of(rank);
}

/// The life that the outcome takes from a unit at `victim`, when its caster is at `centre`.
Amount amount_of(const part::Damage& damage, const Rank& rank, Point centre, Point victim, Distance edge);

inline LifeAndMana amounts_of(const part::Restore& restore, const Rank& rank) {
    return {std::max(restore.life.of(rank), zero), std::max(restore.mana.of(rank), zero)};
}

inline LifeAndMana prices_of(const part::Transfer& transfer, const Rank& rank) {
    return {std::max(transfer.life_price.of(rank), zero), std::max(transfer.mana_price.of(rank), zero)};
}

/// What a Transfer costs its caster, and what the target gets for that.
struct Purchase {
    Amount spent;
    LifeAndMana given;
};

/// The caster splits its `mana` evenly between life and mana, and either gets what the other does not need.
Purchase purchase_of(LifeAndMana prices, Amount mana, const Health& target);

/// Which of life and mana an ability gives at once.
struct Gives {
    bool life = false, mana = false;

    /// What a unit lacks of those.
    [[nodiscard]] Amount need_of(const Health& unit) const {
        return for_comparing((life ? unit.lacking_life() : zero) + (mana ? unit.lacking_mana() : zero));
    }
};

Gives what_it_gives(const AbilityRow& row, const Rank& rank);

constexpr bool is_in_need(Amount need) {
    return need >= one;
}

/// The share of its life that a unit lacks. It is above 0 for a unit in need.
inline Amount lacking_share(const Health& unit) {
    return std::max(for_comparing(unit.lacking_life()).scaled(one, unit.max_life), Amount::from_raw(1));
}

/// Something that lasts `ticks` from `now` ends in this tick. `ticks` is at least 1.
constexpr Tick last_tick_of(Tick now, Tick ticks) {
    return later(now, ticks - 1);
}

/// A unit holds one timed buff for each of these.
constexpr std::pair<Rawcode, Rawcode> key_of_buff(const TimedBuff& buff) {
    return {buff.code, buff.buff};
}

/// How long the outcome's buff lasts.
inline Tick ticks_of(const part::GiveBuff& outcome, const Rank& rank, bool on_hero) {
    if (outcome.seconds) return seconds_to_ticks(outcome.seconds.of(rank));
    return seconds_to_ticks(on_hero ? rank.hero_duration : rank.duration);
}

/// The timed buff that the outcome gives in this tick, without its effect. Empty if it lasts no time.
std::optional<TimedBuff> timed_buff_of(const part::GiveBuff& outcome, const AbilityCopy& ability,
                                       UnitId caster, bool on_hero, Tick now, const Corrections& corrections);

/// The buff that a unit holds after `given` has renewed `held`.
TimedBuff renewed(const TimedBuff& held, TimedBuff given, const Corrections& corrections);

/// The life or the mana a second that a buff gives. What comes in beats counts as a rate.
Amount rate_of(const TimedBuff& buff, Stat pool);

/// What a unit keeps when it dies.
inline UnitExtras after_death(const UnitExtras& extras) {
    return {.cooldowns = extras.cooldowns,
            .item_cooldowns = extras.item_cooldowns,
            .spent_charges = extras.spent_charges,
            .decays = extras.decays,
            .lies_through = extras.lies_through};
}

bool is_switched_on(const UnitExtras& extras, Rawcode ability);

/// Null if the ability is ready.
const Cooldown* cooldown_of(std::span<const Cooldown> cooldowns, Rawcode ability);

int charges_spent(const UnitExtras& extras, Rawcode item);

/// The charges that are left on all copies of an item together. `spent` is from charges_spent().
std::int64_t charges_left(const Item& item, const Loadout& loadout, int spent);

}  // namespace aurasim

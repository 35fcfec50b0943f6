#pragma once

#include <algorithm>

#include "sim/model/abilities.hpp"
#include "sim/model/buffs.hpp"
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

inline bool is_on_side(part::Side side, int viewer, int owner, const Alliances& alliances) {
    switch (side) {
        case part::Side::by_mask: return true;
        case part::Side::foes: return alliances.is_foe(viewer, owner);
        case part::Side::friends: return alliances.is_friend(viewer, owner);
        case part::Side::all: return alliances.is_foe(viewer, owner) || alliances.is_friend(viewer, owner);
        case part::Side::own: return viewer == owner;
    }
    return false;
}

/// The owners for which is_on_side() holds.
inline Owners owners_on_side(part::Side side, int viewer, const Alliances& alliances) {
    const auto friends = [&] { return Alliances::bit(viewer) | alliances.seen_as(viewer, trait::ally); };
    switch (side) {
        case part::Side::by_mask: return ~Owners{0};
        case part::Side::foes: return alliances.foes_of(viewer);
        case part::Side::friends: return friends();
        case part::Side::all: return alliances.foes_of(viewer) | friends();
        case part::Side::own: return Alliances::bit(viewer);
    }
    return 0;
}

bool is_of_sort(part::Sort sort, const UnitType& type, const UnitExtras& extras);

/// What is left of a mask where a side stands in for its relation words.
constexpr Traits mask_beside(part::Side side, Traits mask) {
    return side == part::Side::by_mask ? mask : mask & ~trait::relations;
}

/// A circle with the mask of a spell or a pulse. Its centre is `caster.at`, which need not be where the
/// caster is.
struct SpellArea {
    SpellArea(const UnitFacts& from, Amount its_radius, Traits mask,
              part::Side its_side = part::Side::by_mask)
        : caster(from),
          radius(its_radius),
          area_squared(radius_squared(its_radius)),
          filter(mask_beside(its_side, mask), 0),
          side(its_side) {}

    /// Whether it reaches a point, or a unit there that has this edge.
    [[nodiscard]] bool contains(Point at, Distance edge) const {
        return in_range(caster.at, at, edge == 0 ? area_squared : range_squared(radius, edge));
    }

    [[nodiscard]] bool admits(const UnitFacts& unit, const Alliances& alliances) const {
        return filter.admits(traits_seen_by(caster, unit, alliances)) &&
               is_on_side(side, caster.owner, unit.owner, alliances);
    }

    /// A spell needs a unit to be present. Unlike an aura, it also acts on the invisible.
    [[nodiscard]] bool covers(const UnitFacts& unit, const Alliances& alliances) const {
        return unit.activity.present && contains(unit.at, unit.edge) && admits(unit, alliances);
    }

    UnitFacts caster;
    Amount radius;
    std::int64_t area_squared;
    TargetFilter filter;
    part::Side side;
};

/// The row's selector at this rank.
inline part::Selector selector_at(const AbilityRow& row, const Rank& rank) {
    const auto* target = row.find<part::Target>();
    return target != nullptr && target->around_if.of(rank) ? part::Around{} : row.selector;
}

using part::Aim;

inline Aim aim_of(const AbilityRow& row, const Rank& rank) {
    return part::aim_of(selector_at(row, rank));
}

/// How far from the caster the ability reaches.
inline Amount reach_of(const AbilityRow& row, const Rank& rank) {
    const auto* cast = row.find<part::Cast>();
    return cast != nullptr && aim_of(row, rank) != Aim::nothing ? cast->range.of(rank) : rank.area;
}

inline bool can_select_its_caster(const AbilityRow& row) {
    return !row.has<part::Victims>() && !row.has<part::Nearest>() &&
           !(row.has<part::Target>() && row.find<part::Target>()->not_caster);
}

inline bool selects_only_its_caster(const AbilityRow& row, const Rank& rank) {
    if (row.has<part::Self>()) return true;
    return rank.area <= zero && std::holds_alternative<part::Around>(selector_at(row, rank));
}

/// Whether the mask picks among the living.
inline bool uses_its_mask(const AbilityRow& row, const Rank& rank) {
    if (row.has<part::Corpses>() || row.has<part::Tree>()) return false;
    return row.has<part::Repeat>() || row.has<part::Sweep>() ||
           (!row.has<part::Spot>() && !selects_only_its_caster(row, rank));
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

/// The outcome's number for a unit at `victim`, by its rings around `centre`.
Amount amount_of(const part::Damage& damage, const Rank& rank, Point centre, Point victim, Distance edge);

/// What one of `count` units gets of a wave, after its cap and its factor for structures.
Amount share_of_wave(Amount amount, part::Number cap, part::Number on_structures, const Rank& rank,
                     std::size_t count, Nature unit);

/// The life and the mana of a unit that is revived. `dead` has the mana that it died with.
LifeAndMana pools_after(const part::Revive& revive, const Rank& rank, const Health& dead);

/// The ticks for which a dead unit of this type is a corpse.
Tick corpse_ticks(const UnitType& type, const Constants& constants);

/// The tick of a wave, counted from 0. It is `never` if there is no such wave.
Tick tick_of_wave(const part::Waves& waves, const Rank& rank, Tick started_at, std::uint32_t wave);

/// The tick of a chain's jump, counted from 1.
constexpr Tick tick_of_jump(Tick started_at, std::uint32_t jump) {
    return later(started_at, (5 * std::uint64_t{jump} + 1) / 2 - 1);
}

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

/// What a unit keeps when it dies.
inline UnitExtras after_death(const UnitExtras& extras) {
    return {.cooldowns = extras.cooldowns,
            .item_cooldowns = extras.item_cooldowns,
            .spent_charges = extras.spent_charges,
            .decays = extras.decays,
            .lies_through = extras.lies_through,
            .streaks = extras.streaks,
            .orbs = extras.orbs,
            .corpse_until = extras.corpse_until,
            .rebirth = extras.rebirth};
}

bool is_switched_on(const UnitExtras& extras, Rawcode ability);

/// Null if the ability is ready.
const Cooldown* cooldown_of(std::span<const Cooldown> cooldowns, Rawcode ability);

/// The ability must be ready.
inline void start_cooldown(std::vector<Cooldown>& cooldowns, Rawcode ability, Tick last_tick) {
    cooldowns.insert(std::ranges::lower_bound(cooldowns, ability, {}, &Cooldown::ability),
                     {ability, last_tick});
}

int charges_spent(const UnitExtras& extras, Rawcode item);

/// The charges that are left on all copies of an item together. `spent` is from charges_spent().
std::int64_t charges_left(const Item& item, const Loadout& loadout, int spent);

}  // namespace aurasim

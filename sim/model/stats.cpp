#include "sim/model/stats.hpp"

#include <algorithm>
#include <tuple>

#include "sim/model/abilities.hpp"
#include "sim/model/effects.hpp"
#include "sim/model/reach.hpp"
#include "sim/rules/coverage.hpp"

namespace aurasim {
namespace {

void add_auras_and_passives(const Ruleset& rules, const Research& research, DerivedStats& stats) {
    for (const AbilityCopy& copy : stats.abilities) {
        if (const auto aura = rules.find_aura(copy.id(), copy.rank)) {
            const AuraId boosted = rules.boosted(*aura, aura_boost(rules, *stats.type, research, copy.id()));
            (copy.works() ? stats.auras : stats.locked_auras).push_back(boosted);
        }
        if (const Passive* passive = passive_of(copy, stats.type->id))
            passive->add(stats.passives, copy.numbers());
    }
    for (std::vector<AuraId>* auras : {&stats.auras, &stats.locked_auras}) {
        std::ranges::sort(*auras);
        auras->erase(std::unique(auras->begin(), auras->end()), auras->end());
    }
    stats.sources = source_auras(rules, stats.auras);
}

/// Sorts by row and then by alias. An alias that the unit has twice acts once, at its highest rank.
void sort_and_merge(std::vector<AbilityCopy>& copies) {
    // The rows lie in one array, so their addresses are in the order of the table.
    std::ranges::sort(copies, {}, [](const AbilityCopy& copy) {
        return std::tuple(copy.row, copy.id(), -copy.rank, copy.item, copy.book);
    });
    const auto same_alias = [](const AbilityCopy& a, const AbilityCopy& b) { return a.id() == b.id(); };
    copies.erase(std::unique(copies.begin(), copies.end(), same_alias), copies.end());
}

void add_pulses_and_riders(DerivedStats& stats) {
    for (const AbilityCopy& copy : stats.abilities) {
        if (copy.works_with<part::OnBlow>()) stats.riders.push_back(copy);
        if (!copy.works_with<part::Periodic>() || (copy.row->has_upkeep() && !copy.can_be_named())) continue;
        (copy.row->is_flame() ? stats.flames : stats.pulses).push_back(copy);
    }
    std::ranges::sort(stats.flames, {}, [](const AbilityCopy& flame) {
        const Amount strength = flame.row->find<part::Periodic>()->flame_strength.of(flame.numbers());
        return std::tuple(-strength, flame.id(), -flame.rank);
    });
    sort_and_merge(stats.pulses);
    sort_and_merge(stats.riders);
    std::ranges::stable_sort(stats.riders, {},
                             [](const AbilityCopy& rider) { return rider.row->find<part::OnBlow>()->stage; });
}

/// The type whose attributes a hero has. In a form, that is still its own.
const UnitType& type_of_attributes(const Ruleset& rules, const DerivedStats& stats) {
    for (const AbilityCopy& copy : stats.abilities) {
        if (!copy.works_with<part::ChangeForm>() || !is_in_form(*copy.ability, stats.type->id)) continue;
        if (const UnitType* base = rules.unit(copy.numbers().base_form); base != nullptr && base->is_hero())
            return *base;
    }
    return *stats.type;
}

Nature nature_of(const DerivedStats& stats) {
    Traits traits = traits_of_type(*stats.type) | trait::vulnerable | (stats.max_mana ? 0 : trait::no_mana);
    if (stats.is(status::grounded) && (traits & trait::air) != 0)
        traits = (traits & ~trait::air) | trait::ground;
    // Every mask asks for a kind, even an empty one.
    if (stats.is(status::unpickable)) traits &= ~(trait::kinds | trait::any_kind);
    const auto nature = static_cast<Nature>(traits);
    return stats.passives.invulnerable || stats.is(status::invulnerable) ? made_invulnerable(nature) : nature;
}

void add_ignored(const Ruleset& rules, DerivedStats& stats) {
    for (const AbilityCopy& copy : stats.abilities) {
        if (!stats.ignored.empty() && stats.ignored.back() == copy.ability) continue;
        if (!what_is_left_out(rules.definitions(), *copy.ability).empty())
            stats.ignored.push_back(copy.ability);
    }
}

/// `spd` with all that adds to it. A type that has no speed of its own gains none.
Amount base_speed(const Constants& constants, const UnitType& type, const Passives& passives,
                  const UpgradeBonuses& upgrades) {
    if (type.speed <= zero) return type.speed;
    const Amount boots =
        constants.move_speed_bonuses_stack ? passives.speed_of_all : passives.best_speed.value_or(zero);
    return std::max(zero, type.speed + boots + upgrades.speed);
}

/// The least move speed of a unit whose `spd`, with all that adds to it, is `speed`.
Amount speed_floor(const Ruleset& rules, const UnitType& type, Amount speed) {
    const bool is_structure = (type.traits & trait::structure) != 0;
    const bool lifts =
        is_structure ? rules.corrections().floor_lifts_structures : rules.corrections().floor_lifts_units;
    const Amount usual =
        is_structure && lifts ? rules.constants().min_structure_speed : rules.constants().min_unit_speed;
    const Amount floor = type.min_speed ? type.min_speed : usual;
    return lifts && speed > zero ? floor : std::min(speed, floor);
}

void add_numbers(const Ruleset& rules, int level, const UpgradeBonuses& upgrades, Amount handicap,
                 DerivedStats& stats) {
    const Constants& constants = rules.constants();
    const UnitType& type = *stats.type;
    const Passives& bonus = stats.passives;
    // Only heroes have attributes.
    const auto attribute = [&](Amount base, Amount per_level, Amount extra) {
        return type.is_hero() ? base + Amount::whole((Amount::whole(level - 1) * per_level).floor()) + extra
                              : zero;
    };
    const UnitType& hero = type_of_attributes(rules, stats);
    stats.strength = attribute(hero.strength, hero.strength_plus, bonus.strength);
    stats.intelligence = attribute(hero.intelligence, hero.intelligence_plus, bonus.intelligence);
    const Amount agility = attribute(hero.agility, hero.agility_plus, bonus.agility);

    stats.max_life = std::max(one, handicap * (type.life + stats.strength * constants.str_hit_point_bonus +
                                               bonus.max_life + bonus.form_life + upgrades.max_life));
    stats.max_mana = std::max(
        zero, type.mana + stats.intelligence * constants.int_mana_bonus + bonus.max_mana + upgrades.max_mana);
    stats.armor = type.armor + bonus.armor + upgrades.armor;
    if (type.is_hero()) stats.armor += constants.agi_defense_base + agility * constants.agi_defense_bonus;
    stats.agility_attack_speed = agility * constants.agi_attack_speed_bonus;
    stats.bonuses[Stat::attack_speed] = bonus.attack_speed + upgrades.attack_speed;
    stats.bonuses[Stat::damage_flat] = bonus.damage;
    stats.bonuses[Stat::lifesteal] = bonus.lifesteal.value_or(zero);
    stats.bonuses[Stat::thorns] = bonus.thorns + (bonus.has_barricades ? upgrades.barricade_fraction : zero);
    stats.bonuses[Stat::thorns_flat] = bonus.has_barricades ? upgrades.barricade_thorns : zero;
    const std::array attributes{zero, stats.strength, agility, stats.intelligence};
    stats.weapons =
        armed_weapons(type, bonus, upgrades, attributes.at(static_cast<std::size_t>(type.primary)));
    stats.collision = static_cast<std::int32_t>(collision_of(type));

    stats.speed = base_speed(constants, type, bonus, upgrades);
    stats.max_speed = type.max_speed ? type.max_speed : constants.max_unit_speed;
    stats.min_speed = speed_floor(rules, type, stats.speed);
    stats.slowest_attack = rules.corrections().slowest_attack;
    stats.edge = static_cast<std::int32_t>(rules.edge_of(type));
    stats.regeneration = own_regeneration(rules, type, stats.strength, stats.intelligence, bonus, upgrades);
    stats.bases = by_daylight([&](bool day) {
        return Bases{one, stats.max_life, stats.max_mana, type.armor, own_mana_rate(stats.regeneration, day)};
    });
}

std::span<const AbilityCopy> copies_of(const DerivedStats& unit, Rawcode alias) {
    return {std::ranges::lower_bound(unit.abilities, alias, {}, &AbilityCopy::id),
            std::ranges::upper_bound(unit.abilities, alias, {}, &AbilityCopy::id)};
}

}  // namespace

DerivedStats derive_stats(const Ruleset& rules, const Loadout& loadout, const Research& research,
                          Statuses statuses, Amount handicap) {
    DerivedStats stats;
    if (loadout.scenery) return stats;
    stats.type = rules.unit(loadout.type);
    stats.abilities = all_abilities(rules, loadout, research);
    add_auras_and_passives(rules, research, stats);
    std::ranges::stable_sort(stats.abilities, {}, &AbilityCopy::id);
    stats.abilities.erase(std::unique(stats.abilities.begin(), stats.abilities.end()), stats.abilities.end());
    stats.abilities.shrink_to_fit();
    add_pulses_and_riders(stats);
    add_ignored(rules, stats);
    stats.passives.max_life += loadout.gains.life;
    stats.passives.max_mana += loadout.gains.mana;
    stats.passives.strength += loadout.gains.strength;
    stats.passives.agility += loadout.gains.agility;
    stats.passives.intelligence += loadout.gains.intelligence;
    add_numbers(rules, loadout.level, upgrade_bonuses(rules, *stats.type, research), handicap, stats);
    stats.statuses = stats.passives.statuses |= statuses;
    stats.nature = nature_of(stats);
    return stats;
}

const AbilityCopy* find_named_ability(const DerivedStats& unit, Rawcode alias) {
    for (const AbilityCopy& copy : copies_of(unit, alias)) {
        if (copy.can_be_named()) return &copy;
    }
    return nullptr;
}

const AbilityCopy* find_autocast(const DerivedStats& unit, Rawcode alias) {
    const AbilityCopy* copy = find_named_ability(unit, alias);
    return copy != nullptr && copy->works_with<part::Cast>() ? copy : nullptr;
}

const AbilityCopy* find_item_spell(const DerivedStats& unit, const Item& item) {
    for (const Rawcode alias : item.abilities) {
        for (const AbilityCopy& copy : copies_of(unit, alias)) {
            if (copy.item == item.id && !copy.book && copy.works_with<part::Cast>()) return &copy;
        }
    }
    return nullptr;
}

}  // namespace aurasim

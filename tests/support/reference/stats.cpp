// What a unit owns, and the numbers that follow.
#include <algorithm>

#include "tests/support/reference/state.hpp"

namespace aurasim::test::plain {
namespace {

int level_of(const State& state, const Unit& unit, Rawcode upgrade) {
    const auto found = state.research.find({unit.owner, upgrade});
    return found == state.research.end() ? 0 : found->second;
}

/// The values of the effects of one kind that act on the unit. With `ability`, only those that name it.
std::vector<Amount> researched(const State& state, const Unit& unit, Rawcode kind, Rawcode ability = {}) {
    std::vector<Amount> values;
    for (const Rawcode id : unit.type->upgrades) {
        const int level = level_of(state, unit, id);
        for (const UpgradeEffect& effect : state.rules->upgrade(id)->effects) {
            if (level == 0 || effect.kind != kind || (ability && effect.ability != ability)) continue;
            values.push_back(kind == "rarm"_id ? Amount::whole(level)
                                               : effect.base + Amount::from_raw(Wide{effect.per_level.raw()} *
                                                                                (level - 1)));
        }
    }
    return values;
}

// NOLINTNEXTLINE(misc-no-recursion)
void own(const State& state, Unit& unit, Owned owned, std::set<Rawcode>& opened) {
    const Ability& ability = *owned.ability;
    std::int64_t rank = owned.rank;
    for (const Amount more : researched(state, unit, "rlev"_id, ability.id)) rank += more.floor();
    owned.rank = static_cast<int>(std::clamp<std::int64_t>(rank, 1, ability.levels));
    for (const UpgradeLevel& required : ability.requirements) {
        if (level_of(state, unit, required.upgrade) < required.level) return;
    }
    if (ability.ranks.empty()) return;
    unit.working.push_back(owned);
    if (ability.code != "Aspb"_id || !opened.insert(ability.id).second) return;
    for (const Rawcode id : owned.numbers().holds) {
        if (!unit.abilities.contains(id))
            own(state, unit, {state.rules->ability(id), 1, owned.item, true}, opened);
    }
}

void derive_abilities(const State& state, Unit& unit) {
    unit.working.clear();
    const auto add = [&](Rawcode id, int rank, Rawcode item) {
        std::set<Rawcode> opened;
        own(state, unit, {state.rules->ability(id), rank, item}, opened);
    };
    for (const auto& [id, rank] : unit.abilities) add(id, rank, {});
    for (const Carried& carried : unit.items) {
        for (const Rawcode id : state.rules->item(carried.item)->abilities) add(id, 1, carried.item);
    }
    unit.passives = {};
    unit.passives.max_life = unit.gains.life, unit.passives.strength = unit.gains.strength;
    unit.passives.agility = unit.gains.agility, unit.passives.intelligence = unit.gains.intelligence;
    unit.passives.max_mana = unit.gains.mana;
    unit.auras.clear();
    for (const Owned& owned : unit.working) {
        if (const auto aura = state.rules->find_aura(owned.ability->id, owned.rank)) {
            const std::vector<Amount> boosts = researched(state, unit, "raud"_id, owned.ability->id);
            unit.auras.push_back(boosts.empty() ? *aura
                                                : state.rules->boosted(*aura, std::ranges::max(boosts)));
        }
        if (const Passive* passive = find_passive(owned.ability->code))
            passive->add(unit.passives, owned.numbers());
    }
}

}  // namespace

void derive(const State& state, Unit& unit) {
    derive_abilities(state, unit);
    const UnitType& type = *unit.type;
    const Constants& constants = state.rules->constants();
    const Passives& has = unit.passives;
    if (type.is_hero()) {
        const auto grown = [&](Amount per_level) {
            return Amount::whole(Amount::from_raw(Wide{per_level.raw()} * (unit.level - 1)).floor());
        };
        unit.strength = type.strength + grown(type.strength_plus) + has.strength;
        unit.agility = type.agility + grown(type.agility_plus) + has.agility;
        unit.intelligence = type.intelligence + grown(type.intelligence_plus) + has.intelligence;
    }
    const auto sum = [&](Rawcode kind, Amount times = one) { return sum_of(state, unit, kind, times); };
    const Amount boots =
        constants.move_speed_bonuses_stack ? has.speed_of_all : has.best_speed.value_or(zero);
    unit.base_speed =
        type.speed ? std::max(zero, type.speed + boots + sum("rmvx"_id) + sum("rmov"_id, type.speed)) : zero;
    unit.base_life_regen = type.life_regen + sum("rhpr"_id, type.life_regen);
    unit.base_mana_regen = type.mana_regen + sum("rmnr"_id);
    unit.researched_armor = sum("rarm"_id, type.armor_per_upgrade);
    unit.own_bonuses[Stat::attack_speed] = has.attack_speed + sum("rats"_id);
    unit.own_bonuses[Stat::damage_flat] = has.damage;
    unit.own_bonuses[Stat::lifesteal] = has.lifesteal.value_or(zero);

    const auto rescale = [](Amount& value, Amount& maximum, Amount next) {
        value = maximum ? value.scaled(next, maximum) : zero;
        maximum = next;
    };
    const Amount handicap = state.handicaps.contains(unit.owner) ? state.handicaps.at(unit.owner) : one;
    const bool had_life = unit.life > zero;
    rescale(unit.life, unit.max_life,
            std::max(one, handicap * (type.life + unit.strength * constants.str_hit_point_bonus +
                                      has.max_life + sum("rhpx"_id) + sum("rhpo"_id, type.life))));
    if (had_life) unit.life = std::max(unit.life, state.rules->corrections().least_life);
    rescale(unit.mana, unit.max_mana,
            std::max(zero, type.mana + unit.intelligence * constants.int_mana_bonus + has.max_mana +
                               sum("rmnx"_id) + sum("rman"_id, type.mana)));
}

StatSheet bonuses_of(const Unit& unit, StatSheet from_auras) {
    for (const auto& [key, buff] : unit.timed) from_auras += buff.amounts;
    return from_auras += unit.own_bonuses;
}

Amount speed_of(const State& state, const Unit& unit, const StatSheet& stats) {
    const UnitType& type = *unit.type;
    const Amount capped = std::min(unit.base_speed * (one + stats[Stat::move_speed]),
                                   type.max_speed ? type.max_speed : state.rules->constants().max_unit_speed);
    const Corrections& corrections = state.rules->corrections();
    Amount floor = state.rules->constants().min_unit_speed;
    bool lifts = corrections.floor_lifts_units;
    if ((type.traits & trait::structure) != 0) {
        lifts = corrections.floor_lifts_structures;
        if (lifts) floor = state.rules->constants().min_structure_speed;
    }
    if (type.min_speed) floor = type.min_speed;
    if (!lifts || !unit.base_speed) floor = std::min(floor, unit.base_speed);
    return std::max({capped, floor, zero});
}

Amount armor_of(const State& state, const Unit& unit) {
    const Amount hero = unit.type->is_hero() ? state.rules->constants().agi_defense_base +
                                                   unit.agility * state.rules->constants().agi_defense_bonus
                                             : zero;
    return unit.type->armor + hero + unit.passives.armor + unit.researched_armor +
           bonuses_of(unit, unit.from_auras)[Stat::armor];
}

Amount own_mana_regen(const State& state, const Unit& unit) {
    return state.day && unit.passives.mana_only_at_night
               ? zero
               : unit.base_mana_regen + unit.intelligence * state.rules->constants().int_regen_bonus;
}

namespace {

Amount timed_rate(const Unit& unit, Stat stat) {
    Amount sum;
    for (const auto& [key, buff] : unit.timed) sum += buff.amounts[stat];
    return sum;
}

}  // namespace

Amount life_regen(const State& state, const Unit& unit) {
    const bool gate = std::array{true, false, state.day, !state.day, unit.on_blight}.at(
        static_cast<std::size_t>(unit.type->regen_type));
    const Amount other_natural =
        unit.strength * state.rules->constants().str_regen_bonus + unit.from_auras[Stat::natural_life_regen];
    return unit.from_auras[Stat::life_regen] + unit.passives.life_regen + timed_rate(unit, Stat::life_regen) +
           (gate ? unit.base_life_regen : zero) +
           (gate || state.rules->switches().gate_base_only ? other_natural : zero);
}

Amount mana_regen(const State& state, const Unit& unit) {
    return own_mana_regen(state, unit) * (one + unit.passives.mana_regen_fraction) +
           unit.from_auras[Stat::mana_regen] + timed_rate(unit, Stat::mana_regen);
}

Amount sum_of(const State& state, const Unit& unit, Rawcode kind, Amount times) {
    Amount sum;
    for (const Amount value : researched(state, unit, kind)) sum += value * times;
    return sum;
}

Amount attack_speed_of(const State& state, const Unit& unit, const StatSheet& stats) {
    return one + std::clamp(unit.agility * state.rules->constants().agi_attack_speed_bonus +
                                stats[Stat::attack_speed],
                            state.rules->corrections().slowest_attack, Amount::whole(4));
}

}  // namespace aurasim::test::plain

#include "sim/model/stats.hpp"

#include <algorithm>

#include "sim/model/abilities.hpp"
#include "sim/model/effects.hpp"
#include "sim/model/reach.hpp"

namespace aurasim {
namespace {

void add_abilities(const Ruleset& rules, const Loadout& loadout, DerivedStats& stats) {
    for (const OwnedAbility& owned : all_abilities(rules, loadout)) {
        if (const auto aura = rules.find_aura(owned.ability, owned.rank)) stats.auras.push_back(*aura);
        const Ability& ability = *rules.ability(owned.ability);
        const Passive* passive = find_passive(ability.code);
        if (passive != nullptr && !ability.ranks.empty()) {
            passive->add(stats.passives, ability.ranks[static_cast<std::size_t>(owned.rank - 1)]);
        }
    }
    std::ranges::sort(stats.auras);
    stats.auras.erase(std::unique(stats.auras.begin(), stats.auras.end()), stats.auras.end());
    stats.sources = source_auras(rules, stats.auras);
}

void add_numbers(const Constants& constants, int level, DerivedStats& stats) {
    const UnitType& type = *stats.type;
    const Passives& bonus = stats.passives;
    // Only heroes have attributes.
    const auto attribute = [&](Amount base, Amount per_level, Amount extra) {
        return type.is_hero() ? base + Amount::whole((Amount::whole(level - 1) * per_level).floor()) + extra
                              : zero;
    };
    stats.strength = attribute(type.strength, type.strength_plus, bonus.strength);
    stats.intelligence = attribute(type.intelligence, type.intelligence_plus, bonus.intelligence);
    const Amount agility = attribute(type.agility, type.agility_plus, bonus.agility);

    stats.max_life =
        std::max(one, type.life + stats.strength * constants.str_hit_point_bonus + bonus.max_life);
    stats.max_mana =
        std::max(zero, type.mana + stats.intelligence * constants.int_mana_bonus + bonus.max_mana);
    stats.armor = type.armor + bonus.armor;
    if (type.is_hero()) stats.armor += constants.agi_defense_base + agility * constants.agi_defense_bonus;
    stats.attack_speed_bonus = agility * constants.agi_attack_speed_bonus;

    stats.speed = type.speed;
    stats.max_speed = type.max_speed ? type.max_speed : constants.max_unit_speed;
    stats.min_speed = std::min(stats.speed, type.min_speed ? type.min_speed : constants.min_unit_speed);

    stats.regeneration = own_regeneration(constants, type, stats.strength, stats.intelligence, bonus);
    stats.bases = by_daylight([&](bool day) {
        return Bases{one, stats.max_life, stats.max_mana, type.armor, own_mana_rate(stats.regeneration, day)};
    });
}

}  // namespace

DerivedStats derive_stats(const Ruleset& rules, const Loadout& loadout) {
    DerivedStats stats;
    if (loadout.scenery) return stats;
    stats.type = rules.unit(loadout.type);
    add_abilities(rules, loadout, stats);
    add_numbers(rules.constants(), loadout.level, stats);
    stats.nature = static_cast<Nature>(traits_of_type(*stats.type) | trait::vulnerable |
                                       (stats.max_mana ? 0 : trait::no_mana));
    if (stats.passives.invulnerable) stats.nature = made_invulnerable(stats.nature);
    return stats;
}

}  // namespace aurasim

#include "sim/model/skills.hpp"

#include <fmt/format.h>
#include <set>

#include "sim/model/abilities.hpp"

namespace aurasim {

std::int64_t level_for_rank(const Ruleset& rules, const Ability& skill, int rank) {
    const Amount skip = skill.level_skip ? skill.level_skip : rules.constants().hero_ability_level_skip;
    return std::max<std::int64_t>(skill.required_level.floor(), 1) + (rank - 1) * skip.floor();
}

std::string why_hero_cannot_learn(const Ruleset& rules, const Loadout& hero, Rawcode skill) {
    const UnitType& type = *rules.unit(hero.type);
    const Ability& ability = *rules.ability(skill);
    const int held = rank_owned(hero, skill);
    if (held >= ability.levels) return fmt::format("already has the last rank of {}", name_of(ability));

    int points_spent = 0;
    for (const Rawcode each : std::set(type.hero_abilities.begin(), type.hero_abilities.end())) {
        // The first rank of a skill that the type also has from the start took no point.
        const bool is_native = std::ranges::count(type.abilities, each) != 0;
        points_spent += std::max(rank_owned(hero, each) - (is_native ? 1 : 0), 0);
    }
    if (points_spent >= hero.level)
        return fmt::format("has no skill point left at level {}, so it cannot learn {}", hero.level,
                           name_of(ability));

    const std::int64_t needed = level_for_rank(rules, ability, held + 1);
    if (hero.level >= needed) return {};
    return fmt::format("has level {}, and rank {} of {} needs level {}", hero.level, held + 1,
                       name_of(ability), needed);
}

}  // namespace aurasim

#include "sim/model/abilities.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "sim/rules/coverage.hpp"

namespace aurasim {
namespace {

class AbilityLister {
public:
    AbilityLister(const Ruleset& rules, const Loadout& loadout, const Research& research)
        : rules_(rules), loadout_(loadout), research_(research), type_(*rules.unit(loadout.type)) {}

    /// Adds one ability and, if it is a book, all that it holds. Books within it are opened depth first, and
    /// each of them once.
    void add(OwnedAbility outermost, Rawcode item) {
        std::set<Rawcode> opened;
        std::vector<AbilityCopy> waiting{copy_of(outermost, item, {})};
        while (!waiting.empty()) {
            const AbilityCopy copy = copies_.emplace_back(waiting.back());
            waiting.pop_back();
            if (copy.ability->code != spellbook_code || !copy.works() || !opened.insert(copy.id()).second)
                continue;
            const std::vector<Rawcode>& held = copy.numbers().holds;
            std::for_each(held.rbegin(), held.rend(), [&](Rawcode id) {
                // A book does not add a second copy of one of the unit's own abilities.
                if (rank_owned(loadout_, id) == 0) waiting.push_back(copy_of({id, 1}, item, copy.id()));
            });
        }
    }

    std::vector<AbilityCopy> copies() && { return std::move(copies_); }

private:
    [[nodiscard]] AbilityCopy copy_of(OwnedAbility owned, Rawcode item, Rawcode book) const {
        const Ability& ability = *rules_.ability(owned.ability);
        const bool acts = can_act(rules_.definitions(), ability);
        return {.ability = &ability,
                .rank = researched_rank(rules_, type_, research_, ability, owned.rank),
                .item = item,
                .book = book,
                .lacks = unmet_requirement(ability, research_),
                .row = acts ? find_ability_row(ability.code) : nullptr};
    }

    const Ruleset& rules_;
    const Loadout& loadout_;
    const Research& research_;
    const UnitType& type_;
    std::vector<AbilityCopy> copies_;
};

}  // namespace

void set_native_loadout(const UnitType& type, int level, Loadout& loadout) {
    loadout.type = type.id;
    loadout.scenery = false;
    loadout.level = level;
    loadout.items.clear();
    loadout.gains = {};
    loadout.abilities.clear();
    for (const Rawcode ability : type.abilities) set_rank(loadout, ability, 1);
}

int rank_owned(const Loadout& loadout, Rawcode ability) {
    const auto found = std::ranges::find(loadout.abilities, ability, &OwnedAbility::ability);
    return found == loadout.abilities.end() ? 0 : found->rank;
}

void set_rank(Loadout& loadout, Rawcode ability, int rank) {
    auto place = std::ranges::lower_bound(loadout.abilities, ability, {}, &OwnedAbility::ability);
    if (place != loadout.abilities.end() && place->ability == ability) place = loadout.abilities.erase(place);
    if (rank != 0) loadout.abilities.insert(place, {ability, rank});
}

void add_item(Loadout& loadout, Rawcode item) {
    loadout.items.insert(std::ranges::upper_bound(loadout.items, item), item);
}

void remove_item(Loadout& loadout, Rawcode item) {
    loadout.items.erase(std::ranges::find(loadout.items, item));
}

std::vector<AbilityCopy> all_abilities(const Ruleset& rules, const Loadout& loadout,
                                       const Research& research) {
    AbilityLister lister(rules, loadout, research);
    for (const OwnedAbility& owned : loadout.abilities) lister.add(owned, {});
    for (const Rawcode item : loadout.items) {
        for (const Rawcode ability : rules.item(item)->abilities) lister.add({ability, 1}, item);
    }
    return std::move(lister).copies();
}

std::vector<AbilityCopy> abilities_of_item(const Ruleset& rules, const Loadout& loadout,
                                           const Research& research, const Item& item) {
    AbilityLister lister(rules, loadout, research);
    for (const Rawcode ability : item.abilities) lister.add({ability, 1}, item.id);
    return std::move(lister).copies();
}

std::optional<AbilityCopy> copy_at_rank(const Ruleset& rules, Rawcode alias, int rank) {
    const Ability* ability = rules.ability(alias);
    if (ability == nullptr || rank < 1 || rank > std::ssize(ability->ranks) ||
        find_ability_row(ability->code) == nullptr)
        return std::nullopt;
    return AbilityCopy{ability, rank, {}, {}, nullptr, find_ability_row(ability->code)};
}

void change_type(const Ruleset& rules, Loadout& loadout, Rawcode type, Rawcode form) {
    const UnitType& old_type = *rules.unit(std::exchange(loadout.type, type));
    const std::vector<Rawcode>& coming = rules.unit(type)->abilities;
    for (const Rawcode ability : old_type.abilities) {
        const bool stays = ability == form || std::ranges::count(coming, ability) != 0 ||
                           std::ranges::count(old_type.hero_abilities, ability) != 0;
        if (!stays) set_rank(loadout, ability, 0);
    }
    for (const Rawcode ability : coming)
        set_rank(loadout, ability, std::max(rank_owned(loadout, ability), 1));
}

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

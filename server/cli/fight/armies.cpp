#include "server/cli/fight/armies.hpp"

#include "sim/analysis/find_by_name.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/data/game_data.hpp"
#include "sim/model/abilities.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <charconv>

namespace aurasim {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// The row with this id, or else the one with this name that has the lowest `oddness`. Null if there is none.
template <class Row, class Oddness>
const Row* find_row(const std::vector<Row>& rows, std::string_view typed, Oddness oddness) {
    const Row* best = nullptr;
    for (const Row& row : rows) {
        if (row.id.text() == typed) return &row;
        if (same_ignoring_case(row.name, typed) && (best == nullptr || oddness(row) < oddness(*best)))
            best = &row;
    }
    return best;
}

template <class Row>
const Row* find_row(const std::vector<Row>& rows, std::string_view typed) {
    return find_row(rows, typed, [](const Row& row) { return row.id; });
}

/// A name as it is, and then as it may be in the singular: Grunts, Footmen, Druids of the Claw.
std::vector<std::string> singulars_of(std::string_view name) {
    std::vector<std::string> forms{std::string(name)};
    const std::string lowered = lower(name);
    const std::size_t end = std::min(lowered.find(" of "), lowered.size());
    for (const auto& [plural, singular] :
         std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"s", ""}, {"es", ""}, {"men", "man"}, {"ies", "y"}, {"ves", "f"}}) {
        if (std::string_view(lowered).substr(0, end).ends_with(plural))
            forms.push_back(std::string(name).replace(end - plural.size(), plural.size(), singular));
    }
    return forms;
}

/// Splits at each `+`, except one that starts a number, as in "Ring of Protection +2".
std::vector<std::string_view> split_at_pluses(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (at != text.size() && (text[at] != '+' || (at + 1 < text.size() && is_digit(text[at + 1]))))
            continue;
        parts.push_back(trim(text.substr(start, at - start)));
        start = at + 1;
    }
    return parts;
}

class ArmyReader {
public:
    explicit ArmyReader(const Game& game)
        : rules_(*game.rules), all_(rules_.definitions()), data_(*game.data) {}

    void read_group(std::string_view group, Army& army) {
        group_ = group;
        const std::vector<std::string_view> parts = split_at_pluses(group);
        std::string_view name = parts.front();
        const std::optional<int> count = take_count(name);
        const std::optional<int> level =
            find_unit(name) == nullptr && find_row(all_.upgrades, name) == nullptr ? take_level(name)
                                                                                   : std::nullopt;
        const UnitType* type = find_unit(name);
        if (const Upgrade* upgrade =
                type == nullptr && !count && parts.size() == 1 ? find_row(all_.upgrades, name) : nullptr) {
            army.research.push_back({upgrade->id, within(level.value_or(1), upgrade->max_level,
                                                         "the level of " + name_of(*upgrade))});
            return;
        }
        if (type == nullptr) fail_to_find("unit or upgrade", name);
        Squad squad{within(count.value_or(1), limits::army_units, "the count"), type};
        for (const std::string_view part : std::span(parts).subspan(1)) read_addition(part, squad);
        if (level > 1 && !type->is_hero())
            fail(fmt::format("{} is no hero, and so has no level", name_of(*type)));
        squad.level = level ? within(*level, limits::level, "the level") : level_for_skills(squad);
        army.squads.push_back(std::move(squad));
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(fmt::format("in {}: {}", quote(group_), cause));
    }

    [[noreturn]] void fail_to_find(std::string_view noun, std::string_view name) const {
        std::vector<std::string> fitting;
        for (const NamedObject& each : find_by_name(rules_, name))
            fitting.push_back(fmt::format("the {} {}", each.kind, name_and_id(each.name, each.id)));
        fail(fmt::format("the data has no {} {}{}", noun, quote(name),
                         fitting.empty() ? suggest_name(rules_, name) : "; it has " + first_of(fitting, 5)));
    }

    [[nodiscard]] int within(int value, int most, const std::string& what) const {
        if (value < 1 || value > most) fail(fmt::format("{} must be from 1 to {}", what, most));
        return value;
    }

    static int number_of(std::string_view digits) {
        int number = std::numeric_limits<int>::max();
        std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return number;
    }

    /// Takes "6" or "6x" off the start.
    static std::optional<int> take_count(std::string_view& text) {
        const std::size_t end = text.find_first_not_of("0123456789");
        if (end == 0 || end == std::string_view::npos) return std::nullopt;
        std::string_view rest = text.substr(end);
        if (trim(rest).starts_with("x ")) rest = trim(rest).substr(1);
        if (!rest.starts_with(' ')) return std::nullopt;
        return number_of(std::exchange(text, trim(rest)));
    }

    /// Takes "3", "level 3" or "rank 3" off the end.
    static std::optional<int> take_level(std::string_view& text) {
        const std::size_t gap = text.find_last_not_of("0123456789");
        if (gap == std::string_view::npos || gap + 1 == text.size() || text[gap] != ' ') return std::nullopt;
        const int number = number_of(text.substr(gap + 1));
        text = trim(text.substr(0, gap));
        for (const std::string_view word : {" level", " rank"}) {
            if (lower(text).ends_with(word)) text = trim(text.substr(0, text.size() - word.size()));
        }
        return number;
    }

    /// A map's own type comes first. The tables sort the campaign's namesakes of a unit after it.
    [[nodiscard]] const UnitType* find_unit(std::string_view name) const {
        const auto oddness = [&](const UnitType& type) {
            return std::pair(!data_.is_from_map(ObjectKind::unit, type.id),
                             std::string(data_.cell(ObjectKind::unit, type.id, "sort").text));
        };
        for (const std::string& form : singulars_of(name)) {
            if (const UnitType* type = find_row(all_.units, form, oddness)) return type;
        }
        return nullptr;
    }

    void read_addition(std::string_view name, Squad& squad) const {
        const auto is_skill = [&](Rawcode id) {
            return std::ranges::count(squad.type->hero_abilities, id) != 0;
        };
        const Ability* ability = find_ability(rules_, name, is_skill);
        if (const Item* item =
                ability == nullptr || !is_skill(ability->id) ? find_row(all_.items, name) : nullptr) {
            squad.items.push_back(item->id);
            return;
        }
        const int rank = ability == nullptr ? take_level(name).value_or(1) : 1;
        ability = find_ability(rules_, name, is_skill);
        if (ability == nullptr) fail_to_find("ability or item", name);
        squad.abilities.push_back(
            {ability->id, within(rank, ability->levels, "the rank of " + name_of(*ability))});
    }

    /// The lowest level at which a player could have learned the squad's skills.
    [[nodiscard]] int level_for_skills(const Squad& squad) const {
        Loadout hero;
        set_native_loadout(*squad.type, 1, hero);
        for (const auto& [skill, rank] : squad.abilities) {
            if (!squad.type->is_hero() || std::ranges::count(squad.type->hero_abilities, skill) == 0)
                continue;
            while (rank_owned(hero, skill) < rank) {
                while (hero.level < limits::level && !why_hero_cannot_learn(rules_, hero, skill).empty())
                    ++hero.level;
                set_rank(hero, skill, rank_owned(hero, skill) + 1);
            }
        }
        return hero.level;
    }

    const Ruleset& rules_;
    const Definitions& all_;
    const GameData& data_;
    std::string_view group_;
};

}  // namespace

const Ability* find_ability(const Ruleset& rules, std::string_view typed,
                            const std::function<bool(Rawcode)>& is_likely) {
    return find_row(rules.definitions().abilities, typed, [&](const Ability& ability) {
        return std::pair(!is_likely(ability.id), ability.id != ability.code);
    });
}

Army read_army(const Game& game, std::string_view words) {
    Army army;
    ArmyReader reader(game);
    for (const std::string_view group : split_list(words)) reader.read_group(group, army);
    std::int64_t units = 0;
    for (const Squad& squad : army.squads) units += squad.count;
    if (units == 0)
        throw InputError(
            fmt::format(R"(the army {} has no units; write one such as "6 Footman, Priest")", quote(words)));
    if (units > limits::army_units)
        throw InputError(fmt::format("the army {} has {} units, past the limit of {}", quote(words), units,
                                     limits::army_units));
    return army;
}

std::string describe_army(const Ruleset& rules, const Army& army) {
    std::vector<std::string> groups;
    for (const Squad& squad : army.squads) {
        std::string& text = groups.emplace_back(fmt::format("{} {}", squad.count, name_of(*squad.type)));
        if (squad.type->is_hero()) text += fmt::format(" level {}", squad.level);
        for (const auto& [ability, rank] : squad.abilities)
            text += fmt::format(" + {} {}", name_of(*rules.ability(ability)), rank);
        for (const Rawcode item : squad.items) text += " + " + name_of(*rules.item(item));
    }
    for (const auto& [upgrade, level] : army.research)
        groups.push_back(fmt::format("{} {}", name_of(*rules.upgrade(upgrade)), level));
    return fmt::format("{}", fmt::join(groups, ", "));
}

}  // namespace aurasim

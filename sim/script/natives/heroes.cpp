#include "sim/base/text.hpp"
#include "sim/model/abilities.hpp"
#include "sim/model/stats.hpp"
#include "sim/script/natives/native.hpp"

namespace aurasim::script {
namespace {

Unit& hero_of(const Call& c) {
    if (!c.unit().row->is_hero()) throw MissingHandle();
    return c.unit();
}

/// It has an entry for each level up to MaxHeroLevel.
const std::vector<std::int32_t>& experience_table(Stage& stage) {
    std::vector<std::int32_t>& table = stage.experience_for_level;
    if (!table.empty()) return table;
    const auto constant = [&](std::string_view key, double otherwise) {
        const std::optional<Amount> value = Amount::parse(trim(stage.input.data->constant(key).text));
        return value ? value->to_double() : otherwise;
    };
    const Field listed_field = stage.input.data->constant("NeedHeroXP");
    const std::vector<std::string_view> listed = split_list(listed_field ? listed_field.text : "200");
    const double factor = constant("NeedHeroXPFormulaA", 1);
    const double per_level = constant("NeedHeroXPFormulaB", 100);
    const double added = constant("NeedHeroXPFormulaC", 0);
    const auto levels =
        static_cast<std::size_t>(std::clamp<double>(constant("MaxHeroLevel", 10), 1, limits::level));
    for (table = {0}; table.size() < levels;) {
        const double needed =
            table.size() <= listed.size()
                ? Amount::parse(listed[table.size() - 1]).value_or(zero).to_double()
                : factor * table.back() + per_level * static_cast<double>(table.size() + 1) + added;
        table.push_back(static_cast<std::int32_t>(std::clamp<double>(needed, table.back(), INT32_MAX)));
    }
    return table;
}

void change_level(Stage& stage, Unit& hero, int level) {
    const int before = std::exchange(hero.loadout.level, level);
    if (level == before) return;
    stage.apply(hero, command::Set{.unit = hero.id, .level = level});
    if (level > before)
        stage.threads.announce(hero, *hero.owner, {EventId::level}, EventId::player_level, {});
}

/// Experience only rises.
void raise_experience(const Call& c, std::int64_t experience) {
    Unit& hero = hero_of(c);
    const std::vector<std::int32_t>& table = experience_table(c.stage);
    if (experience <= hero.experience) return;
    hero.experience = static_cast<int>(std::min<std::int64_t>(experience, table.back()));
    change_level(
        c.stage, hero,
        std::max(hero.loadout.level,
                 static_cast<int>(std::ranges::upper_bound(table, hero.experience) - table.begin())));
}

void add_experience(const Call& c) {
    if (recalls<Property::experience_is_suspended>(c).bits == 0)
        raise_experience(c, std::int64_t{hero_of(c).experience} + c.integer(1));
}

bool set_level(const Call& c, std::int64_t wanted) {
    Unit& hero = hero_of(c);
    const std::vector<std::int32_t>& table = experience_table(c.stage);
    const auto level = static_cast<int>(std::clamp<std::int64_t>(wanted, 1, std::ssize(table)));
    if (level == hero.loadout.level) return false;
    hero.experience = table.at(static_cast<std::size_t>(level - 1));
    change_level(c.stage, hero, level);
    return true;
}

std::int32_t skill_points(const Call& c) {
    return std::max(hero_of(c).loadout.level + hero_of(c).extra_skill_points, 0);
}

bool add_skill_points(const Call& c) {
    constexpr std::int64_t most = 1'000'000;
    hero_of(c).extra_skill_points =
        static_cast<int>(std::clamp<std::int64_t>(std::int64_t{skill_points(c)} + c.integer(1), 0, most)) -
        hero_of(c).loadout.level;
    return true;
}

void select_skill(const Call& c) {
    Unit& hero = hero_of(c);
    const Ability* skill = c.stage.rules.ability(c.id(1));
    if (skill == nullptr || skill_points(c) == 0) return;
    const int rank = rank_owned(hero.loadout, skill->id) + 1;
    if (hero.loadout.level < level_for_rank(c.stage.rules, *skill, rank) ||
        !c.stage.apply(hero, command::Learn{hero.id, skill->id}))
        return;
    set_rank(hero.loadout, skill->id, rank);
    --hero.extra_skill_points;
    c.stage.threads.announce(hero, *hero.owner, {EventId::skill}, EventId::player_skill,
                             {.skill = c.integer(1), .skill_rank = rank});
}

/// One of Strength, Agility and Intelligence, in each place where it is kept.
struct AttributeMembers {
    Amount UnitType::*first, UnitType::*growth;
    Amount Gains::*gained;
    Amount Passives::*bonus;
    Amount command::Gain::*change;
};
constexpr AttributeMembers strength{&UnitType::strength, &UnitType::strength_plus, &Gains::strength,
                                    &Passives::strength, &command::Gain::strength};
constexpr AttributeMembers agility{&UnitType::agility, &UnitType::agility_plus, &Gains::agility,
                                   &Passives::agility, &command::Gain::agility};
constexpr AttributeMembers intelligence{&UnitType::intelligence, &UnitType::intelligence_plus,
                                        &Gains::intelligence, &Passives::intelligence,
                                        &command::Gain::intelligence};

Amount attribute_of(const Call& c, const AttributeMembers& members, bool with_bonuses) {
    const UnitType& type = *hero_of(c).row;
    const Loadout loadout = c.stage.world.inspect(c.unit().id).value().loadout;
    c.stage.budget.spend(200 + 20 * loadout.abilities.size());
    const Amount own = type.*members.first +
                       Amount::whole((type.*members.growth * Amount::whole(loadout.level - 1)).floor());
    return own + (with_bonuses ? derive_stats(c.stage.rules, loadout).passives.*members.bonus
                               : loadout.gains.*members.gained);
}

template <const AttributeMembers& members>
std::int32_t gets(const Call& c) {
    return static_cast<std::int32_t>(attribute_of(c, members, c.truth(1)).floor());
}

template <const AttributeMembers& members>
void sets(const Call& c) {
    command::Gain gain{hero_of(c).id};
    gain.*members.change = Amount::whole(std::max(c.integer(1), 0)) - attribute_of(c, members, false);
    if (gain.*members.change) c.stage.apply(c.unit(), gain);
}

constexpr auto hero_rows = std::to_array<Native>({
    {"GetHeroLevel", [](const Call& c) { return hero_of(c).loadout.level; }},
    {"SetHeroLevel",
     [](const Call& c) {
         if (c.integer(1) > hero_of(c).loadout.level) set_level(c, c.integer(1));
     }},
    {"UnitStripHeroLevel",
     [](const Call& c) { return c.integer(1) > 0 && set_level(c, hero_of(c).loadout.level - c.integer(1)); }},
    {"GetHeroXP", [](const Call& c) { return hero_of(c).experience; }},
    {"SetHeroXP", [](const Call& c) { raise_experience(c, c.integer(1)); }},
    {"AddHeroXP", add_experience},
    {"SuspendHeroXP", keeps<Property::experience_is_suspended>},
    {"IsSuspendedXP", recalls<Property::experience_is_suspended>},
    {"GetHeroSkillPoints", skill_points},
    {"UnitModifySkillPoints", add_skill_points},
    {"SelectHeroSkill", select_skill},
    {"GetHeroStr", gets<strength>},
    {"GetHeroAgi", gets<agility>},
    {"GetHeroInt", gets<intelligence>},
    {"SetHeroStr", sets<strength>},
    {"SetHeroAgi", sets<agility>},
    {"SetHeroInt", sets<intelligence>},
});

}  // namespace

std::span<const Native> hero_natives() {
    return hero_rows;
}

}  // namespace aurasim::script

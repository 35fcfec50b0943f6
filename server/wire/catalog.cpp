#include "server/wire/catalog.hpp"

#include <set>

#include "sim/model/spells.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/words/ability_words.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

template <class Message, class Row>
Message& identify(Message* message, const Row& row) {
    message->set_id(row.id.text());
    message->set_name(row.name);
    return *message;
}

template <class Message>
void write_area_buff_and_mask(const Rank& rank, Message& message) {
    message.set_area(rank.area.to_double());
    message.set_buff(rank.buff.text());
    for (std::string& word : words_of(rank.mask)) message.add_mask(std::move(word));
}

void add_active_rank(const Ruleset& rules, const Ability& ability, int number, pb::Catalog::Ability& entry) {
    const Rank& rank = ability.ranks.at(static_cast<std::size_t>(number - 1));
    pb::Catalog::ActiveRank& message = *entry.add_active_ranks();
    write_area_buff_and_mask(rank, message);
    message.set_does(describe_activity(rules, ability, number));
    message.set_cost(rank.cost.to_double());
    const AbilityRow& row = *find_ability_row(ability.code);
    if (!row.has<part::Cast>()) return;
    message.set_cooldown(rank.cooldown.to_double());
    message.set_range(reach_of(row, rank).to_double());
    const Aim aim = aim_of(row, rank);
    if (aim != Aim::nothing) message.set_aim(aim == Aim::unit ? "target" : "point");
}

bool is_castable(const Ruleset& rules, const Ability& ability) {
    return can_act(rules.definitions(), ability) && code_has<part::Cast>(ability.code);
}

void add_ability(const Ruleset& rules, const Ability& ability, pb::Catalog& catalog) {
    pb::Catalog::Ability& entry = identify(catalog.add_abilities(), ability);
    entry.set_code(ability.code.text());
    entry.set_levels(ability.levels);
    entry.set_simulated(!ability.ranks.empty());
    if (const Family* family = find_family(ability.code)) {
        int number = 0;
        for (const Rank& rank : ability.ranks) {
            pb::Catalog::Rank& message = *entry.add_ranks();
            write_area_buff_and_mask(rank, message);
            message.set_gives(
                describe_gift(*family, rules.aura(rules.find_aura(ability.id, ++number).value()).gift));
        }
    }
    std::set<Rawcode> held;
    for (const Rank& rank : ability.ranks) held.insert(rank.holds.begin(), rank.holds.end());
    for (const Rawcode id : held) entry.add_holds(id.text());
    if (!can_act(rules.definitions(), ability)) return;
    entry.set_castable(is_castable(rules, ability));
    entry.set_switchable(is_switchable(ability.code));
    if (find_ability_row(ability.code) == nullptr) return;
    for (int rank = 1; rank <= ability.levels; ++rank) add_active_rank(rules, ability, rank, entry);
}

void add_item(const Ruleset& rules, const Item& item, pb::Catalog& catalog) {
    identify(catalog.add_items(), item);
    const auto spell = std::ranges::find_if(
        item.abilities, [&](Rawcode id) { return is_castable(rules, *rules.ability(id)); });
    if (spell == item.abilities.end()) return;
    pb::Catalog::UsableItem& entry = *catalog.add_usable_items();
    entry.set_item(item.id.text());
    entry.set_ability(spell->text());
    entry.set_uses(static_cast<std::uint32_t>(item.uses));
    entry.set_perishable(item.perishable);
}

void add_weapons(const UnitType& type, pb::Catalog::UnitType& entry) {
    entry.set_defense_type(std::string(defense_type_names.at(static_cast<std::size_t>(type.defense))));
    for (std::size_t index = 0; index < type.weapons.size(); ++index) {
        const WeaponType& weapon = type.weapons.at(index);
        if (!weapon.exists()) continue;
        pb::Catalog::Weapon& message = *entry.add_weapons();
        message.set_enabled((type.weapons_on.floor() >> index & 1) != 0);
        message.set_does(describe_weapon(weapon));
        message.set_range(weapon.range.to_double());
        message.set_cooldown(weapon.cooldown.to_double());
        message.set_dice(weapon.dice.to_double());
        message.set_sides(weapon.sides.to_double());
        message.set_damage_plus(weapon.damage_plus.to_double());
        message.set_attack_type(std::string(attack_type_names.at(static_cast<std::size_t>(weapon.attack))));
        message.set_delivery(std::string(delivery_names.at(static_cast<std::size_t>(weapon.delivery))));
        for (std::string& word : words_of(weapon.targets)) message.add_mask(std::move(word));
    }
}

/// `rows` are the families, or the rows of the ability table.
template <class Rows>
void add_families(const Rows& rows, pb::Catalog& catalog) {
    for (const auto& row : rows) {
        pb::Catalog::Named& entry = *catalog.add_families();
        entry.set_id(row.code.text());
        entry.set_name(std::string(row.name));
    }
}

}  // namespace

pb::Catalog catalog_of(const Ruleset& rules) {
    const Definitions& all = rules.definitions();
    pb::Catalog catalog;
    catalog.set_players(all.switches.players);
    catalog.set_day_hours(all.constants.day_hours.to_double());
    catalog.set_dawn(all.constants.dawn.to_double());
    catalog.set_dusk(all.constants.dusk.to_double());
    for (const UnitType& type : all.units) {
        pb::Catalog::UnitType& entry = identify(catalog.add_unit_types(), type);
        entry.set_hero(type.is_hero());
        entry.set_structure((type.traits & trait::structure) != 0);
        add_weapons(type, entry);
        for (const Rawcode ability : type.abilities) entry.add_abilities(ability.text());
        if (!type.is_hero()) continue;
        for (const Rawcode skill : type.hero_abilities) entry.add_skills(skill.text());
    }
    for (const Ability& ability : all.abilities) add_ability(rules, ability, catalog);
    for (const Buff& buff : all.buffs) identify(catalog.add_buffs(), buff).set_icon(buff.icon);
    for (const Item& item : all.items) add_item(rules, item, catalog);
    for (const Upgrade& upgrade : all.upgrades)
        identify(catalog.add_upgrades(), upgrade).set_max_level(upgrade.max_level);
    add_families(families(), catalog);
    add_families(ability_rows(), catalog);
    return catalog;
}

}  // namespace aurasim

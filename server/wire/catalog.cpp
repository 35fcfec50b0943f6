#include "server/wire/catalog.hpp"

#include "sim/rules/aura_words.hpp"

namespace aurasim {
namespace {

template <class Message, class Row>
Message& identify(Message* message, const Row& row) {
    message->set_id(row.id.text());
    message->set_name(row.name);
    return *message;
}

void add_ability(const Ability& ability, pb::Catalog& catalog) {
    pb::Catalog::Ability& entry = identify(catalog.add_abilities(), ability);
    entry.set_code(ability.code.text());
    entry.set_levels(ability.levels);
    const Family* family = find_family(ability.code);
    if (family == nullptr) return;
    for (const Rank& rank : ability.ranks) {
        pb::Catalog::Rank& rank_entry = *entry.add_ranks();
        rank_entry.set_area(rank.area.to_double());
        rank_entry.set_buff(rank.buff.text());
        rank_entry.set_gives(describe_gift(*family, family->gift(rank)));
        for (std::string& word : words_of(rank.mask)) rank_entry.add_mask(std::move(word));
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
    }
    for (const Ability& ability : all.abilities) add_ability(ability, catalog);
    for (const Buff& buff : all.buffs) identify(catalog.add_buffs(), buff).set_icon(buff.icon);
    for (const Item& item : all.items) identify(catalog.add_items(), item);
    for (const Family& family : families()) {
        pb::Catalog::Named& entry = *catalog.add_families();
        entry.set_id(family.code.text());
        entry.set_name(std::string(family.name));
    }
    return catalog;
}

}  // namespace aurasim

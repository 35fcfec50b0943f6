#include "server/record/format/stored_rules.hpp"

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/corrections.hpp"
#include "sim/rules/switches.hpp"

namespace aurasim {
namespace {

using Rules = pb::file::Rules;
using StoredIds = google::protobuf::RepeatedField<std::uint32_t>;
using StoredAmounts = google::protobuf::RepeatedField<std::int64_t>;

/// The traits in the order of their bits in a file. That order never changes, so new ones go at the end.
constexpr auto stored_traits = [] {
    using namespace trait;  // NOLINT(google-build-using-namespace)
    return std::array{ground,    air,        structure,  ward,         tree,     debris,     wall,
                      bridge,    decoration, item,       terrain,      none,     self,       own,
                      ally,      enemy,      neutral,    the_provider, not_self, vulnerable, invulnerable,
                      hero,      nonhero,    mechanical, organic,      ancient,  nonancient, sapper,
                      nonsapper, undead,     not_undead, alive,        dead};
}();

std::uint64_t store_traits(Traits traits) {
    std::uint64_t stored = 0;
    for (unsigned bit = 0; bit < stored_traits.size(); ++bit) {
        if ((traits & stored_traits.at(bit)) != 0) stored |= std::uint64_t{1} << bit;
    }
    return stored;
}

Traits load_traits(std::uint64_t stored) {
    Traits traits = 0;
    for (unsigned bit = 0; bit < stored_traits.size(); ++bit) {
        if ((stored >> bit & 1U) != 0) traits |= stored_traits.at(bit);
    }
    return traits;
}

void store_ids(const std::vector<Rawcode>& ids, StoredIds* stored) {
    for (const Rawcode id : ids) stored->Add(id.value());
}

std::vector<Rawcode> load_ids(const StoredIds& stored) {
    std::vector<Rawcode> ids;
    for (const std::uint32_t id : stored) ids.emplace_back(id);
    return ids;
}

template <class Owner, class Columns>
void store_numbers(const Owner& owner, const Columns& columns, StoredAmounts* stored) {
    for (const auto& column : columns) stored->Add((owner.*column.member).raw());
}

/// Columns that an older file lacks keep their defaults.
template <class Owner, class Columns>
void load_numbers(const StoredAmounts& stored, const Columns& columns, Owner& owner) {
    int index = 0;
    for (const auto& column : columns) {
        if (index < stored.size()) owner.*column.member = stored_amount(stored[index++]);
    }
}

template <class Message, class Row>
Message& store_identity(Message* message, const Row& row) {
    message->set_id(row.id.value());
    message->set_name(row.name);
    return *message;
}

std::string stored_text(const std::string& text) {
    if (text.size() > 2 * limits::text_bytes) {
        throw InputError("a name or a path in its rules is past the limit");
    }
    return text;
}

void store_switches(const Switches& switches, Rules& rules) {
    rules.set_players(switches.players);
    rules.set_stacking_by_buff(switches.stacking == Stacking::buff);
    for (const SwitchRow& row : switch_rows) {
        if (row.is_on(switches)) rules.add_switches(std::string(row.name));
    }
}

Switches load_switches(const Rules& rules) {
    Switches switches{rules.players(), rules.stacking_by_buff() ? Stacking::buff : Stacking::family};
    if (!rules.has_spells() && !rules.has_revision()) {
        // A file of the first release has a field for each of its three switches.
        switches.roc_compat = rules.roc_compat();
        switches.creeps_are_enemies = rules.creeps_are_enemies();
        switches.all_aura_art = rules.all_aura_art();
    }
    for (const std::string& name : rules.switches()) {
        const auto* row = std::ranges::find(switch_rows, name, &SwitchRow::name);
        if (row == switch_rows.end()) {
            throw InputError(
                fmt::format("its rules use the switch {}, which needs a newer aurasim", quote(name)));
        }
        row->turn_on(switches);
    }
    return switches;
}

void store_corrections(const Corrections& corrections, Rules& rules) {
    for (const CorrectionRow& row : correction_rows) {
        if (row.value_in(corrections) == row.before) continue;
        Rules::Correction& stored = *rules.add_corrections();
        stored.set_name(std::string(row.name));
        stored.set_value(row.value_in(corrections).raw());
    }
}

Corrections load_corrections(const Rules& rules) {
    Corrections corrections = uncorrected();
    for (const Rules::Correction& stored : rules.corrections()) {
        const auto* row = std::ranges::find(correction_rows, stored.name(), &CorrectionRow::name);
        if (row == correction_rows.end())
            throw InputError(
                fmt::format("it plays by the rule {}, which needs a newer aurasim", quote(stored.name())));
        row->set_in(corrections, stored_amount(stored.value()));
    }
    return corrections;
}

/// `names` has one for each value of the enum.
template <class Enum, class Names>
Enum load_choice(std::uint32_t stored, const Names& names) {
    if (stored >= names.size())
        throw InputError("a unit type in its rules has an unknown type of regeneration, weapon or defense");
    return static_cast<Enum>(stored);
}

void store_weapon(const WeaponType& weapon, Rules::Weapon& stored) {
    if (weapon == WeaponType()) return;
    store_numbers(weapon, weapon_columns, stored.mutable_numbers());
    stored.set_missile_speed(weapon.missile_speed.raw());
    stored.set_attack(static_cast<std::uint32_t>(weapon.attack));
    stored.set_delivery(static_cast<std::uint32_t>(weapon.delivery));
    stored.set_targets(store_traits(weapon.targets));
    stored.set_splash_targets(store_traits(weapon.splash_targets));
}

WeaponType load_weapon(const Rules::Weapon& stored) {
    WeaponType weapon{.missile_speed = stored_amount(stored.missile_speed()),
                      .attack = load_choice<AttackType>(stored.attack(), attack_type_names),
                      .delivery = load_choice<Delivery>(stored.delivery(), delivery_names),
                      .targets = load_traits(stored.targets()),
                      .splash_targets = load_traits(stored.splash_targets())};
    load_numbers(stored.numbers(), weapon_columns, weapon);
    return weapon;
}

void store_unit(const UnitType& type, Rules& rules) {
    Rules::UnitType& stored = store_identity(rules.add_units(), type);
    store_numbers(type, unit_columns, stored.mutable_numbers());
    stored.set_regen_type(static_cast<std::uint32_t>(type.regen_type));
    stored.set_weapon(static_cast<std::uint32_t>(type.weapon));
    stored.set_has_both_weapons(type.has_both_weapons);
    stored.set_traits(store_traits(type.traits));
    store_ids(type.abilities, stored.mutable_abilities());
    store_ids(type.hero_abilities, stored.mutable_hero_abilities());
    store_ids(type.upgrades, stored.mutable_upgrades());
    for (const WeaponType& weapon : type.weapons) store_weapon(weapon, *stored.add_weapons());
    stored.set_defense(static_cast<std::uint32_t>(type.defense));
    stored.set_primary(static_cast<std::uint32_t>(type.primary));
    stored.set_is_summoned(type.is_summoned);
    stored.set_is_tauren(type.is_tauren);
}

UnitType load_unit(const Rules::UnitType& stored) {
    if (stored.weapon() > static_cast<std::uint32_t>(Weapon::ranged) || stored.weapons_size() > 2)
        throw InputError("a unit type in its rules has an unknown weapon");
    UnitType type;
    type.id = Rawcode(stored.id());
    type.name = stored_text(stored.name());
    load_numbers(stored.numbers(), unit_columns, type);
    type.regen_type = load_choice<RegenType>(stored.regen_type(), regen_type_names);
    type.weapon = static_cast<Weapon>(stored.weapon());
    type.has_both_weapons = stored.has_both_weapons();
    type.traits = load_traits(stored.traits());
    type.abilities = load_ids(stored.abilities());
    type.hero_abilities = load_ids(stored.hero_abilities());
    type.upgrades = load_ids(stored.upgrades());
    std::ranges::transform(stored.weapons(), type.weapons.begin(), load_weapon);
    if (stored.has_defense()) type.defense = load_choice<DefenseType>(stored.defense(), defense_type_names);
    type.primary = load_choice<Attribute>(stored.primary(), attribute_names);
    type.is_summoned = stored.is_summoned();
    type.is_tauren = stored.is_tauren();
    return type;
}

void store_rank(const Rank& rank, Rules::Rank& stored) {
    stored.set_area(rank.area.raw());
    stored.set_duration(rank.duration.raw());
    stored.set_mask(store_traits(rank.mask));
    stored.set_buff(rank.buff.value());
    for (const Amount value : rank.data) stored.add_data(value.raw());
    store_numbers(rank, spell_columns, stored.mutable_spell_numbers());
    for (StoredAmounts* numbers : {stored.mutable_data(), stored.mutable_spell_numbers()}) {
        while (!numbers->empty() && *numbers->rbegin() == 0) numbers->RemoveLast();
    }
    stored.set_unit(rank.unit.value());
    store_ids(rank.holds, stored.mutable_holds());
    stored.set_second_buff(rank.second_buff.value());
    stored.set_base_form(rank.base_form.value());
}

Rank load_rank(const Rules::Rank& stored) {
    Rank rank{.area = stored_amount(stored.area()),
              .duration = stored_amount(stored.duration()),
              .mask = load_traits(stored.mask()),
              .buff = Rawcode(stored.buff())};
    for (int slot = 0; slot < std::min<int>(stored.data_size(), data_slots); ++slot) {
        rank.data.at(static_cast<std::size_t>(slot)) = stored_amount(stored.data(slot));
    }
    load_numbers(stored.spell_numbers(), spell_columns, rank);
    rank.unit = Rawcode(stored.unit());
    rank.holds = load_ids(stored.holds());
    rank.second_buff = Rawcode(stored.second_buff());
    rank.base_form = Rawcode(stored.base_form());
    return rank;
}

void store_ability(const Ability& ability, Rules& rules) {
    Rules::Ability& stored = store_identity(rules.add_abilities(), ability);
    stored.set_code(ability.code.value());
    stored.set_levels(ability.levels);
    stored.set_missile_speed(ability.missile_speed.raw());
    store_numbers(ability, ability_columns, stored.mutable_numbers());
    if (ability.art != Art()) to_proto(ability.art, *stored.mutable_art());
    for (const Rank& rank : ability.ranks) store_rank(rank, *stored.add_ranks());
    for (const UpgradeLevel& required : ability.requirements) {
        pb::file::UpgradeLevel& entry = *stored.add_requirements();
        entry.set_upgrade(required.upgrade.value());
        entry.set_level(required.level);
    }
}

Ability load_ability(const Rules::Ability& stored) {
    Ability ability{
        Rawcode(stored.id()),    Rawcode(stored.code()), stored_text(stored.name()), stored.levels(), {},
        from_proto(stored.art())};
    load_numbers(stored.numbers(), ability_columns, ability);
    ability.missile_speed = stored_amount(stored.missile_speed());
    for (const Rules::Rank& rank : stored.ranks()) ability.ranks.push_back(load_rank(rank));
    for (const pb::file::UpgradeLevel& required : stored.requirements()) {
        ability.requirements.push_back({Rawcode(required.upgrade()), required.level()});
    }
    return ability;
}

void store_upgrade(const Upgrade& upgrade, Rules& rules) {
    Rules::Upgrade& stored = store_identity(rules.add_upgrades(), upgrade);
    stored.set_max_level(upgrade.max_level);
    for (const UpgradeEffect& effect : upgrade.effects) {
        Rules::UpgradeEffect& entry = *stored.add_effects();
        entry.set_kind(effect.kind.value());
        entry.set_base(effect.base.raw());
        entry.set_per_level(effect.per_level.raw());
        entry.set_ability(effect.ability.value());
    }
}

Upgrade load_upgrade(const Rules::Upgrade& stored) {
    Upgrade upgrade{Rawcode(stored.id()), stored_text(stored.name()), stored.max_level(), {}};
    for (const Rules::UpgradeEffect& effect : stored.effects()) {
        upgrade.effects.push_back({Rawcode(effect.kind()), stored_amount(effect.base()),
                                   stored_amount(effect.per_level()), Rawcode(effect.ability())});
    }
    return upgrade;
}

}  // namespace

Amount stored_amount(std::int64_t billionths) {
    const Amount amount = Amount::from_raw(billionths);
    if (amount.raw() != billionths) throw InputError("a number in it is past the limit");
    return amount;
}

void to_proto(const Art& art, pb::file::Art& message) {
    message.set_model(art.model);
    message.set_attach(art.attach);
    message.set_sound(art.sound);
}

Art from_proto(const pb::file::Art& message) {
    return {stored_text(message.model()), stored_text(message.attach()), stored_text(message.sound())};
}

void to_proto(const Definitions& definitions, Rules& message) {
    store_switches(definitions.switches, message);
    store_corrections(definitions.corrections, message);
    store_numbers(definitions.constants, constant_keys, message.mutable_constants());
    for (const UnitType& type : definitions.units) store_unit(type, message);
    for (const Ability& ability : definitions.abilities) store_ability(ability, message);
    for (const Buff& buff : definitions.buffs) {
        Rules::Buff& stored = store_identity(message.add_buffs(), buff);
        stored.set_icon(buff.icon);
        to_proto(buff.art, *stored.mutable_art());
    }
    for (const Item& item : definitions.items) {
        Rules::Item& stored = store_identity(message.add_items(), item);
        store_ids(item.abilities, stored.mutable_abilities());
        stored.set_uses(item.uses);
        stored.set_perishable(item.perishable);
        stored.set_is_powerup(item.is_powerup);
        stored.set_ignores_cooldown(item.ignores_cooldown);
        stored.set_cooldown_group(item.cooldown_group.value());
    }
    for (const Upgrade& upgrade : definitions.upgrades) store_upgrade(upgrade, message);
    message.set_revision(static_cast<std::uint32_t>(definitions.revision));
    store_ids(definitions.scenery, message.mutable_scenery());
    store_ids(definitions.trees, message.mutable_trees());
    for (const auto& row : definitions.constants.damage_table) {
        for (const Amount factor : row) message.add_damage_table(factor.raw());
    }
}

Definitions from_proto(const Rules& message) {
    Definitions definitions;
    definitions.switches = load_switches(message);
    definitions.corrections = load_corrections(message);
    load_numbers(message.constants(), constant_keys, definitions.constants);
    for (const Rules::UnitType& type : message.units()) definitions.units.push_back(load_unit(type));
    for (const Rules::Ability& ability : message.abilities()) {
        definitions.abilities.push_back(load_ability(ability));
    }
    for (const Rules::Buff& buff : message.buffs()) {
        definitions.buffs.push_back(
            {Rawcode(buff.id()), stored_text(buff.name()), stored_text(buff.icon()), from_proto(buff.art())});
    }
    for (const Rules::Item& item : message.items()) {
        definitions.items.push_back({Rawcode(item.id()), stored_text(item.name()), load_ids(item.abilities()),
                                     item.uses(), item.perishable(), item.is_powerup(),
                                     item.ignores_cooldown(), Rawcode(item.cooldown_group())});
    }
    for (const Rules::Upgrade& upgrade : message.upgrades())
        definitions.upgrades.push_back(load_upgrade(upgrade));
    if (message.revision() > static_cast<std::uint32_t>(Revision::current))
        throw InputError("its rules need a newer aurasim");
    definitions.revision =
        message.has_spells() ? Revision::with_spells : static_cast<Revision>(message.revision());
    definitions.scenery = load_ids(message.scenery());
    definitions.trees = load_ids(message.trees());
    int next_factor = 0;
    for (auto& row : definitions.constants.damage_table) {
        for (Amount& factor : row) {
            if (next_factor < message.damage_table_size())
                factor = stored_amount(message.damage_table(next_factor++));
        }
    }
    return definitions;
}

}  // namespace aurasim

#include "sim/data/weapon_fields.hpp"

#include "sim/base/text.hpp"
#include "sim/rules/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aurasim {
namespace {

/// The enum whose word the field holds. The game's own tables write `unknown` for a weapon that is not there.
template <class Kind, std::size_t Count>
Kind word_in(const Field& field, Rawcode owner, const std::array<std::string_view, Count>& words,
             Kind if_empty) {
    const std::string_view text = trim(field.text);
    if (text.empty() || same_ignoring_case(text, "unknown")) return if_empty;
    const auto found =
        std::ranges::find_if(words, [&](std::string_view word) { return same_ignoring_case(word, text); });
    if (found == words.end())
        field.refuse(owner.text(), fmt::format("not one of {}", fmt::join(words, ", ")));
    return static_cast<Kind>(found - words.begin());
}

/// The items of a list of numbers, which may be in quotes.
std::vector<std::string_view> numbers_in(std::string_view list) {
    std::vector<std::string_view> items = split_list(list);
    for (std::string_view& item : items) {
        if (item.starts_with('"')) item.remove_prefix(1);
        if (item.ends_with('"')) item.remove_suffix(1);
        if (is_no_value(item)) item = {};
    }
    return items;
}

}  // namespace

void read_weapons(const GameData& data, UnitType& type,
                  const std::function<Traits(const Field&)>& read_mask) {
    type.defense = word_in(data.cell(ObjectKind::unit, type.id, "defType"), type.id, defense_type_names,
                           DefenseType::normal);
    if (type.is_hero())
        type.primary = word_in(data.cell(ObjectKind::unit, type.id, "Primary"), type.id, attribute_names,
                               Attribute::none);
    for (std::size_t index = 0; index < type.weapons.size(); ++index) {
        const auto cell = [&](std::string_view stem) {
            return data.cell(ObjectKind::unit, type.id, std::string(stem) + (index == 0 ? '1' : '2'));
        };
        WeaponType weapon;
        for (const auto& [stem, member] : weapon_columns) weapon.*member = cell(stem).number(type.id.text());
        if (!weapon.exists()) continue;
        weapon.attack = word_in(cell("atkType"), type.id, attack_type_names, AttackType::normal);
        weapon.delivery = word_in(cell("weapTp"), type.id, delivery_names, Delivery::instant);
        weapon.targets = read_mask(cell("targs"));
        if (weapon.splashes()) weapon.splash_targets = read_mask(cell("splashTargs"));
        weapon.missile_speed = missile_speed_of(data, type.id, index).number(type.id.text());
        type.weapons.at(index) = weapon;
    }
}

Field missile_speed_of(const GameData& data, Rawcode unit, std::size_t weapon) {
    if (Field second = data.profile(ObjectKind::unit, unit, second_missile_speed_key); second && weapon == 1)
        return second;
    Field field = data.profile_list(ObjectKind::unit, unit, missile_speed_key);
    const std::vector<std::string_view> speeds = numbers_in(field.text);
    field.text = speeds.empty() ? "" : speeds[std::min(weapon, speeds.size() - 1)];
    return field;
}

DamageTable read_damage_table(const GameData& data) {
    DamageTable table = usual_damage_table();
    for (std::size_t attack = 0; attack < table.size(); ++attack) {
        Field field = data.constant(damage_table_keys.at(attack));
        const std::vector<std::string_view> factors = numbers_in(field.text);
        if (factors.size() > defense_type_names.size())
            field.refuse("Misc", fmt::format("which has more factors than one for each of {}",
                                             fmt::join(defense_type_names, ", ")));
        for (std::size_t defense = 0; defense < factors.size(); ++defense) {
            field.text = factors[defense];
            table.at(attack).at(defense) = field.number("Misc");
        }
    }
    return table;
}

}  // namespace aurasim

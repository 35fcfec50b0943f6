#include "sim/analysis/compare.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/data/game_data.hpp"
#include "sim/formats/table.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/upgrade_effects.hpp"
#include "sim/words/ability_words.hpp"

namespace aurasim {
namespace {

using ChangeGroup = DataChange::Group;

/// What the rules read of one object, as text that is equal when the values are.
struct Sheet {
    struct Value {
        ChangeGroup group;
        std::string field, text;
    };

    void add(std::string field, std::string text) {
        values.push_back({group, std::move(field), std::move(text)});
    }

    std::string name;
    ChangeGroup group = ChangeGroup::auras;  ///< Of the object as a whole.
    bool matters = true;                     ///< Whether it has anything that is simulated.
    std::vector<Value> values{};
};

std::string joined(const std::vector<std::string>& items) {
    return fmt::format("{}", fmt::join(items, ","));
}

template <class Names, class Enum>
std::string name_in(const Names& names, Enum value) {
    return std::string(names.at(static_cast<std::size_t>(value)));
}

void add_weapon(const WeaponType& weapon, int number, Sheet& sheet) {
    if (!weapon.exists()) return;
    const auto add = [&](std::string_view stem, std::string text) {
        sheet.add(fmt::format("{}{}", stem, number), std::move(text));
    };
    add("weapTp", name_in(delivery_names, weapon.delivery));
    add("atkType", name_in(attack_type_names, weapon.attack));
    add("targs", joined(words_of(weapon.targets)));
    add("splashTargs", joined(words_of(weapon.splash_targets)));
    for (const auto& [stem, member] : weapon_columns) add(stem, (weapon.*member).text());
    sheet.add(std::string(number == 1 ? missile_speed_key : second_missile_speed_key),
              weapon.missile_speed.text());
}

/// Whether a family's auras depend on that Data column at all.
bool reads_slot(const Family& family, std::size_t slot) {
    const auto gift = [&](Amount others, Amount value) {
        Rank rank;
        rank.data.fill(others);
        rank.data.at(slot) = value;
        const auto [terms, lead_term, refused] = family.gift(rank);
        return std::tuple(terms[0].value, terms[0].basis, terms[1].value, terms[1].basis, lead_term, refused);
    };
    return gift(zero, zero) != gift(zero, one) || gift(one, zero) != gift(one, one);
}

/// Makes the sheets of one game.
class SheetMaker {
public:
    explicit SheetMaker(const Game& game) : rules_(*game.rules), data_(*game.data) {}

    [[nodiscard]] Sheet sheet(const Ability& ability) const {
        const Family* family = find_family(ability.code);
        Sheet sheet{ability.name, family != nullptr ? ChangeGroup::auras : ChangeGroup::abilities};
        // The abilities of items often have no name.
        if (sheet.name.empty() && !ability.ranks.empty()) sheet.name = describe_kind(ability.code);
        if (code_has<part::Periodic>(ability.code)) sheet.group = ChangeGroup::regeneration;
        sheet.add("code", ability.code.text());
        sheet.add("levels", std::to_string(ability.levels));
        std::vector<std::string> required;
        std::vector<std::string> amounts;
        for (const UpgradeLevel& each : ability.requirements) {
            required.push_back(each.upgrade.text());
            amounts.push_back(std::to_string(each.level));
        }
        sheet.add("Requires", joined(required));
        sheet.add("Requiresamount", joined(amounts));
        for (const auto& [column, member] : ability_columns)
            sheet.add(std::string(column), (ability.*member).text());
        if (code_has<part::Sweep>(ability.code))
            sheet.add(std::string(missile_speed_key), ability.missile_speed.text());
        for (int rank = 1; ability.ranks.empty() && rank <= ability.levels; ++rank)
            add_written_rank(ability.id, rank, sheet);
        int number = 0;
        for (const Rank& rank : ability.ranks) add_rank(ability.code, rank, ++number, sheet);
        return sheet;
    }

    [[nodiscard]] Sheet sheet(const UnitType& type) const {
        Sheet sheet{type.name, ChangeGroup::units};
        for (const auto& [column, member] : unit_columns) {
            const bool is_attribute =
                column.starts_with("STR") || column.starts_with("AGI") || column.starts_with("INT");
            if (type.is_hero() || !is_attribute) sheet.add(std::string(column), (type.*member).text());
        }
        sheet.add("regenType", std::string(regen_type_names.at(static_cast<std::size_t>(type.regen_type))));
        std::vector<std::string> classes = words_of(type.traits & ~trait::kinds);
        if (type.is_summoned) classes.emplace_back("summoned");
        if (type.is_tauren) classes.emplace_back("tauren");
        sheet.add("type", joined(classes));
        sheet.add("targType", joined(words_of(type.traits & trait::kinds)));
        sheet.add("defType", name_in(defense_type_names, type.defense));
        if (type.is_hero()) sheet.add("Primary", name_in(attribute_names, type.primary));
        add_weapon(type.weapons[0], 1, sheet);
        add_weapon(type.weapons[1], 2, sheet);
        sheet.add("abilList", sorted(type.abilities));
        if (type.is_hero()) sheet.add("heroAbilList", sorted(type.hero_abilities));
        std::vector<std::string> upgrades;
        for (const Rawcode id : type.upgrades) {
            if (acts(*rules_.upgrade(id))) upgrades.push_back(id.text());
        }
        sheet.add("upgrades", joined(upgrades));
        for (Sheet::Value& value : sheet.values) {
            if (value.field.starts_with("regen")) value.group = ChangeGroup::regeneration;
        }
        return sheet;
    }

    [[nodiscard]] static Sheet sheet(const Item& item) {
        const std::string abilities = sorted(item.abilities);
        Sheet sheet{item.name, ChangeGroup::items, !abilities.empty()};
        sheet.add("abilList", abilities);
        sheet.add("uses", std::to_string(item.uses));
        sheet.add("perishable", item.perishable ? "1" : "0");
        sheet.add("powerup", item.is_powerup ? "1" : "0");
        sheet.add("ignoreCD", item.ignores_cooldown ? "1" : "0");
        sheet.add("cooldownID", item.cooldown_group.text());
        return sheet;
    }

    [[nodiscard]] Sheet sheet(const Upgrade& upgrade) const {
        Sheet sheet{upgrade.name, ChangeGroup::upgrades, acts(upgrade) || rules_.is_required(upgrade.id)};
        sheet.add("maxlevel", std::to_string(upgrade.max_level));
        auto next_effect = upgrade.effects.begin();
        for (int number = 1; number <= effects_per_upgrade; ++number) {
            const auto column = [&](std::string_view stem) { return fmt::format("{}{}", stem, number); };
            const Field kind = data_.cell(ObjectKind::upgrade, upgrade.id, column("effect"));
            if (find_upgrade_effect(Rawcode::from_bytes(trim(kind.text))) == nullptr) continue;
            const UpgradeEffect& effect = *next_effect++;
            if (!acts(effect)) continue;
            sheet.add(column("effect"), effect.kind.text());
            sheet.add(column("base"), effect.base.text());
            sheet.add(column("mod"), effect.per_level.text());
            if (find_upgrade_effect(effect.kind)->bonus == nullptr)
                sheet.add(column("code"), effect.ability.text());
        }
        return sheet;
    }

    [[nodiscard]] Sheet constants() const {
        Sheet sheet{"Gameplay constants", ChangeGroup::constants};
        for (const auto& [key, member] : constant_keys)
            sheet.add(std::string(key), (rules_.constants().*member).text());
        for (std::size_t attack = 0; attack < damage_table_keys.size(); ++attack) {
            std::vector<std::string> factors;
            for (const Amount factor : rules_.constants().damage_table.at(attack))
                factors.push_back(factor.text());
            sheet.add(std::string(damage_table_keys.at(attack)), joined(factors));
        }
        sheet.add("players", std::to_string(rules_.switches().players));
        return sheet;
    }

private:
    /// An effect on an ability acts only if that ability is simulated.
    [[nodiscard]] bool acts(const UpgradeEffect& effect) const {
        const Ability* changed = rules_.ability(effect.ability);
        return find_upgrade_effect(effect.kind)->bonus != nullptr ||
               (changed != nullptr && !changed->ranks.empty());
    }

    [[nodiscard]] bool acts(const Upgrade& upgrade) const {
        return std::ranges::any_of(upgrade.effects,
                                   [&](const UpgradeEffect& effect) { return acts(effect); });
    }

    /// For an ability that is not simulated, whose cells were never compiled.
    void add_written_rank(Rawcode id, int number, Sheet& sheet) const {
        const auto add = [&](std::string_view stem) {
            const std::string_view text = trim(data_.rank_cell(id, stem, number).text);
            const std::optional<Amount> value = Amount::parse(text);
            sheet.add(fmt::format("{}{}", stem, number),
                      value ? value->text() : valid_utf8(is_no_value(text) ? "" : text, limits::text_bytes));
        };
        for (const std::string_view stem : data_columns) add(stem);
        for (const char* stem : {"Area", "Dur", "BuffID", "UnitID"}) add(stem);
        for (const auto& column : spell_columns) add(column.name);
        sheet.add(fmt::format("targs{}", number),
                  joined(words_of(parse_words(mask_of(data_, id, number).text))));
    }

    static void add_rank(Rawcode code, const Rank& rank, int number, Sheet& sheet) {
        const auto add = [&](std::string_view stem, std::string text) {
            sheet.add(fmt::format("{}{}", stem, number), std::move(text));
        };
        if (code == spellbook_code) return add("DataA", sorted(rank.holds));
        const Family* family = find_family(code);
        const bool is_active = find_ability_row(code) != nullptr;
        for (std::size_t slot = 0; slot < (is_active ? std::size_t{data_slots} : aura_data_slots); ++slot) {
            if (slot == data_a && rank.base_form)
                add("DataA", rank.base_form.text());
            else if (family == nullptr || reads_slot(*family, slot))
                add(data_columns.at(slot), rank.data.at(slot).text());
        }
        add("Area", rank.area.text());
        add("targs", joined(words_of(rank.mask)));
        add("BuffID", rank.buff.text() + (rank.second_buff ? "," + rank.second_buff.text() : ""));
        if (family == nullptr) add("Dur", rank.duration.text());
        if (!is_active) return;
        for (const auto& [stem, member] : spell_columns) add(stem, (rank.*member).text());
        add("UnitID", rank.unit.text());
    }

    static std::string sorted(const std::vector<Rawcode>& list) {
        std::vector<std::string> ids(list.size());
        std::ranges::transform(list, ids.begin(), &Rawcode::text);
        std::ranges::sort(ids);
        return joined(ids);
    }

    const Ruleset& rules_;
    const GameData& data_;
};

class Comparison {
public:
    Comparison(const Game& old_game, const Game& new_game) : old_game_(old_game), new_game_(new_game) {}

    std::vector<DataChange> run() && {
        add_objects(&Definitions::abilities);
        add_objects(&Definitions::units);
        add_objects(&Definitions::items);
        add_objects(&Definitions::upgrades);
        add_values("Misc"_id, SheetMaker(old_game_).constants(), SheetMaker(new_game_).constants());
        std::ranges::stable_sort(changes_, {},
                                 [](const DataChange& change) { return std::pair(change.group, change.id); });
        return std::move(changes_);
    }

private:
    template <class Row>
    void add_objects(std::vector<Row> Definitions::*list) {
        std::map<Rawcode, std::pair<const Row*, const Row*>> pairs;
        for (const Row& row : old_game_.rules->definitions().*list) pairs[row.id].first = &row;
        for (const Row& row : new_game_.rules->definitions().*list) pairs[row.id].second = &row;
        for (const auto& [id, rows] : pairs) {
            const auto [before, after] = rows;
            const Sheet absent{.name = {}, .matters = false};
            const Sheet old_sheet = before != nullptr ? SheetMaker(old_game_).sheet(*before) : absent;
            const Sheet new_sheet = after != nullptr ? SheetMaker(new_game_).sheet(*after) : absent;
            if (!old_sheet.matters && !new_sheet.matters) continue;
            if (before == nullptr) {
                changes_.push_back({new_sheet.group, id, new_sheet.name, "id", "", id.text()});
            } else if (after == nullptr) {
                changes_.push_back({old_sheet.group, id, old_sheet.name, "id", id.text(), ""});
            } else {
                add_values(id, old_sheet, new_sheet);
            }
        }
    }

    void add_values(Rawcode id, const Sheet& before, const Sheet& after) {
        const std::string& name = before.name.empty() ? after.name : before.name;
        std::map<std::string_view, std::string_view> unmatched;
        for (const Sheet::Value& value : after.values) unmatched.emplace(value.field, value.text);
        const auto add = [&](const Sheet::Value& value, std::string_view old_text,
                             std::string_view new_text) {
            // A rank that only one side has is told by its values other than 0.
            const auto is_nothing = [](std::string_view text) { return text.empty() || text == "0"; };
            if (old_text == new_text || (is_nothing(old_text) && is_nothing(new_text))) return;
            const bool is_aura = before.group == ChangeGroup::auras || after.group == ChangeGroup::auras;
            changes_.push_back({is_aura ? ChangeGroup::auras : value.group, id, name, value.field,
                                std::string(old_text), std::string(new_text)});
        };
        for (const Sheet::Value& value : before.values) {
            const auto match = unmatched.extract(value.field);
            add(value, value.text, match ? match.mapped() : "");
        }
        for (const Sheet::Value& value : after.values) {
            if (unmatched.contains(value.field)) add(value, "", value.text);
        }
    }

    const Game& old_game_;
    const Game& new_game_;
    std::vector<DataChange> changes_;
};

}  // namespace

std::string_view name_of(DataChange::Group group) {
    constexpr auto names = std::to_array<std::string_view>(
        {"auras", "regeneration", "abilities", "items", "upgrades", "units", "constants"});
    return names.at(static_cast<std::size_t>(group));
}

std::vector<DataChange> compare_games(const Game& old_game, const Game& new_game) {
    return Comparison(old_game, new_game).run();
}

}  // namespace aurasim

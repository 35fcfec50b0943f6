#include "sim/analysis/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/analysis/find_by_name.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/data/overrides.hpp"
#include "sim/model/abilities.hpp"
#include "sim/model/stats.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/words/ability_words.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

AuditedValue value_of(std::string_view name, const Field& field, std::string note = {}) {
    return {std::string(name), valid_utf8(field.text, limits::text_bytes), field.column,
            valid_utf8(field.place()), std::move(note)};
}

/// The editor names the Data columns differently for each ability, in texts that are no part of the data.
std::string name_in_the_editor(std::string_view column) {
    constexpr auto names =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"Area", "Area of Effect"},
                                                                      {"Dur", "Duration - Normal"},
                                                                      {"HeroDur", "Duration - Hero"},
                                                                      {"Cost", "Mana Cost"},
                                                                      {"Cool", "Cooldown"},
                                                                      {"Rng", "Cast Range"},
                                                                      {"Cast", "Casting Time"}});
    const auto* found =
        std::ranges::find(names, column, &std::pair<std::string_view, std::string_view>::first);
    return found == names.end() ? "" : fmt::format("the editor's {}", found->second);
}

/// The ids of the rows that pass a test, or `otherwise` if none does.
template <class Row, class Test>
std::string ids_where(const std::vector<Row>& rows, std::string_view otherwise, Test test) {
    std::vector<std::string> ids;
    for (const Row& row : rows) {
        if (test(row)) ids.push_back(row.id.text());
    }
    return ids.empty() ? std::string(otherwise) : fmt::format("{}", fmt::join(ids, ", "));
}

class Auditor {
public:
    explicit Auditor(const Game& game) : game_(game), data_(*game.data), rules_(*game.rules) {}

    Audit ability(const Ability& ability) {
        Audit report{
            Audit::Kind::ability, ability.id, ability.code, ability.name, summary_of(ability), {}, {}};
        const Field code = data_.cell(ObjectKind::ability, ability.id, "code");
        report.values.push_back(value_of("code", code, code ? "" : "empty, so the alias is its own code"));
        report.values.push_back(value_of("levels", data_.cell(ObjectKind::ability, ability.id, "levels")));
        for (const char* key : {"Targetart", "Targetattach"}) {
            report.values.push_back(value_of(key, data_.profile(ObjectKind::ability, ability.id, key)));
        }
        add_requirements(ability, report);
        report.carriage = Carriers(game_).of(ability.id);
        for (int number = 1; number <= ability.levels; ++number) {
            report.ranks.push_back(rank(ability, number));
        }
        return report;
    }

    Audit unit(const UnitType& type) {
        constexpr std::array weapons{"weaponless", "melee", "ranged"};
        Loadout loadout;
        set_native_loadout(type, 1, loadout);
        const DerivedStats stats = derive_stats(rules_, loadout);
        const std::string summary = fmt::format(
            "{}, {}; at spawn {} life, {} max mana, {} armor", fmt::join(words_of(stats.nature), ", "),
            weapons.at(static_cast<std::size_t>(type.weapon)), stats.max_life.text(), stats.max_mana.text(),
            stats.armor.text());
        Audit report{Audit::Kind::unit, type.id, {}, type.name, summary, {}, {}};
        for (const auto& column : unit_columns) {
            report.values.push_back(
                value_of(column.name, data_.cell(ObjectKind::unit, type.id, column.name)));
        }
        for (const std::string_view column : unit_text_columns) {
            const Field field = data_.cell(ObjectKind::unit, type.id, column);
            report.values.push_back(
                value_of(column, field, column.ends_with("List") ? what_is_simulated(field) : ""));
        }
        add_weapon(type, 1, report);
        add_weapon(type, 2, report);
        return report;
    }

    Audit item(const Item& item) {
        const Field list = data_.cell(ObjectKind::item, item.id, "abilList");
        Audit report{Audit::Kind::item,
                     item.id,
                     {},
                     item.name,
                     "an item",
                     {value_of("abilList", list, what_is_simulated(list))},
                     {}};
        for (const std::string_view column : item_columns) {
            report.values.push_back(value_of(column, data_.cell(ObjectKind::item, item.id, column)));
        }
        return report;
    }

    Audit upgrade(const Upgrade& upgrade) {
        const Definitions& all = rules_.definitions();
        std::string summary =
            "an upgrade that acts on " + ids_where(all.units, "no unit type", [&](const UnitType& type) {
                return lists_upgrade(type, upgrade.id);
            });
        if (rules_.is_required(upgrade.id)) {
            summary +=
                "; it is required by " + ids_where(all.abilities, "", [&](const Ability& ability) {
                    return std::ranges::count(ability.requirements, upgrade.id, &UpgradeLevel::upgrade) != 0;
                });
        }
        Audit report{Audit::Kind::upgrade, upgrade.id, {}, upgrade.name, summary, {}, {}};
        report.values.push_back(
            value_of("maxlevel", data_.cell(ObjectKind::upgrade, upgrade.id, "maxlevel")));
        auto simulated = upgrade.effects.begin();
        for (int number = 1; number <= effects_per_upgrade; ++number) {
            const auto cell = [&](std::string_view stem) {
                return data_.cell(ObjectKind::upgrade, upgrade.id, fmt::format("{}{}", stem, number));
            };
            const Field effect = cell("effect");
            if (!effect) continue;
            const bool is_simulated = find_upgrade_effect(Rawcode::from_bytes(trim(effect.text))) != nullptr;
            report.values.push_back(value_of(
                effect.column, effect, is_simulated ? note_on(upgrade, *simulated++) : "not simulated"));
            for (const Field& field : {cell("base"), cell("mod"), cell("code")}) {
                if (field) report.values.push_back(value_of(field.column, field));
            }
        }
        return report;
    }

    Audit buff(Rawcode id) {
        const std::string givers = ids_where(rules_.definitions().abilities, "", [&](const Ability& ability) {
            return std::ranges::count(ability.ranks, id, &Rank::buff) != 0;
        });
        std::string summary = givers.empty() ? "nothing that is simulated gives it" : "given by " + givers;
        if (!data_.has(ObjectKind::buff, id)) summary += "; it has no row in the buff table";
        Audit report{Audit::Kind::buff, id, {}, name_of(data_, ObjectKind::buff, id), summary, {}, {}};
        for (const char* key : {"Buffart", "Targetart", "Targetattach", "Effectsoundlooped"}) {
            report.values.push_back(value_of(key, data_.profile(ObjectKind::buff, id, key)));
        }
        return report;
    }

private:
    void add_weapon(const UnitType& type, int number, Audit& report) const {
        const WeaponType& weapon = type.weapons.at(static_cast<std::size_t>(number - 1));
        if (!weapon.exists()) return;
        const auto add = [&](std::string_view stem, std::string note = {}) {
            const std::string column = fmt::format("{}{}", stem, number);
            if (const Field field = data_.cell(ObjectKind::unit, type.id, column); field || !note.empty())
                report.values.push_back(value_of(column, field, std::move(note)));
        };
        for (const std::string_view stem : weapon_text_columns)
            add(stem, stem == weapon_text_columns.front() ? describe_weapon(weapon) : "");
        for (const auto& column : weapon_columns) add(column.name);
        if (number == 1 && weapon.missile_speed)
            report.values.push_back(value_of(
                missile_speed_key, data_.profile_list(ObjectKind::unit, type.id, missile_speed_key)));
    }

    [[nodiscard]] std::string summary_of(const Ability& ability) const {
        if (is_simulated_code(ability.code)) return describe_kind(ability.code) + "; it is simulated";
        std::string left_out = what_is_left_out(rules_.definitions(), ability);
        if (!left_out.empty()) return left_out;
        return fmt::format("not simulated: its code, {}, is not known to change life, mana, armor or speed",
                           ability.code.text());
    }

    [[nodiscard]] std::string note_on(const Upgrade& upgrade, const UpgradeEffect& effect) const {
        std::string words = describe_upgrade_effect(upgrade, effect);
        if (find_upgrade_effect(effect.kind)->bonus != nullptr) return words;
        const Ability* ability = rules_.ability(effect.ability);
        if (ability == nullptr) return words + "; that names no ability, so it does nothing";
        return ability->ranks.empty() ? words + "; that ability is not simulated" : words;
    }

    void add_requirements(const Ability& ability, Audit& report) {
        const Field list = data_.profile_list(ObjectKind::ability, ability.id, "Requires");
        if (!list || ability.ranks.empty()) return;
        std::vector<std::string> needs;
        needs.reserve(ability.requirements.size());
        for (const UpgradeLevel& required : ability.requirements) {
            needs.push_back(
                fmt::format("{} level {}", name_of(*rules_.upgrade(required.upgrade)), required.level));
        }
        report.values.push_back(
            value_of("checkDep", data_.cell(ObjectKind::ability, ability.id, "checkDep")));
        report.values.push_back(
            value_of("Requires", list,
                     needs.empty() ? "taken as met: only upgrades count, and only with checkDep set"
                                   : fmt::format("it works only with {}", fmt::join(needs, " and "))));
    }

    AuditedRank rank(const Ability& ability, int number) {
        AuditedRank result;
        result.rank = number;
        const auto read = [&](std::string_view stem) {
            const Field field = stem == "Area" ? area_of(data_, ability.id, number)
                                               : data_.rank_cell(ability.id, stem, number);
            if (field || stem == "Area")
                result.values.push_back(value_of(stem, field, name_in_the_editor(stem)));
            return Amount::parse(trim(field.text))
                .value_or(same_ignoring_case(field.text, "TRUE") ? one : zero);
        };
        result.area = read("Area");
        for (const std::string_view column : data_columns) result.data.push_back(read(column));
        while (result.data.size() > aura_data_slots && !result.data.back()) result.data.pop_back();
        if (find_family(ability.code) == nullptr) {
            read("Dur");
            for (const auto& column : spell_columns) read(column.name);
            read("UnitID");
        }
        result.gives = describe_activity(rules_, ability, number);

        const Field mask = mask_of(data_, ability.id, number);
        for (const std::string_view word : split_list(mask.text)) {
            result.mask.push_back(valid_utf8(lower(word)));
        }
        result.values.push_back(value_of("mask", mask, mask ? "" : "no mask, so unrestricted"));
        const BuffChoice choice = buff_of(data_, ability.id, number, rules_.switches());
        result.buff = choice.buff;
        result.values.push_back(buff_value(ability, choice));
        if (const auto aura = rules_.find_aura(ability.id, number)) {
            describe_gift_and_art(rules_.aura(*aura), result);
        }
        return result;
    }

    static AuditedValue buff_value(const Ability& ability, const BuffChoice& choice) {
        using Reason = BuffChoice::Reason;
        AuditedValue value = value_of("buff", choice.field);
        value.value = choice.buff.text();
        if (choice.reason == Reason::code_row) {
            value.note =
                fmt::format("the rank names none, so from rank 1 of its code's row, {}", ability.code.text());
        }
        if (choice.reason == Reason::by_default) value.note = "no row names one, so its code's default";
        if (choice.reason == Reason::none) value.note = "no row names one, and there is no default";
        return value;
    }

    void describe_gift_and_art(const Aura& aura, AuditedRank& result) {
        const Family& family = *aura.family;
        result.gives = describe_gift(family, aura.gift);
        if (family.art == FamilyArt::none && !rules_.switches().all_aura_art) {
            result.values.push_back({"art", "", "", "", "this family shows none without --all-aura-art"});
            return;
        }
        const Field own = data_.profile(ObjectKind::ability, aura.ability, "Targetart");
        if (aura.buff) {
            result.values.push_back(value_of("recipient art",
                                             data_.profile(ObjectKind::buff, aura.buff, "Targetart"),
                                             fmt::format("from the buff {}", aura.buff.text())));
        } else {
            result.values.push_back(value_of("recipient art", own, "there is no buff, so from the alias"));
        }
        if (aura.has_source_slot) result.values.push_back(value_of("source art", own, "from the alias"));
    }

    std::string what_is_simulated(const Field& list) {
        std::vector<std::string> notes;
        for (const Rawcode id : ids_in(list)) {
            const Ability* ability = rules_.ability(id);
            if (ability == nullptr) {
                notes.push_back(fmt::format("{} has no row", id.text()));
            } else if (!ability->ranks.empty()) {
                notes.push_back(fmt::format("{} is {}", name_of(*ability), describe_kind(ability->code)));
            } else if (find_unsimulated(ability->code) != nullptr) {
                notes.push_back(fmt::format("{} is not simulated", name_of(*ability)));
            }
        }
        return fmt::format("{}", fmt::join(notes, "; "));
    }

    const Game& game_;
    const GameData& data_;
    const Ruleset& rules_;
};

std::optional<Audit> audit_id(const Game& game, Rawcode id) {
    const Ruleset& rules = *game.rules;
    Auditor auditor(game);
    if (const Ability* ability = rules.ability(id)) return auditor.ability(*ability);
    if (const UnitType* type = rules.unit(id)) return auditor.unit(*type);
    if (const Item* item = rules.item(id)) return auditor.item(*item);
    if (const Upgrade* upgrade = rules.upgrade(id)) return auditor.upgrade(*upgrade);
    if (rules.buff(id) != nullptr || game.data->has(ObjectKind::buff, id)) return auditor.buff(id);
    return std::nullopt;
}

/// Several objects often have one name: a hero's aura, the creeps' and an item's, and their buff. The name
/// stands for the one that is the most likely meant, if there is one, and the report names the others.
Audit audit_name(const Game& game, std::string_view typed, const std::vector<NamedObject>& found) {
    const auto likelihood = [&](const NamedObject& object) {
        const bool is_ability = game.rules->ability(object.id) != nullptr;
        const bool is_from_map =
            game.data->is_from_map(is_ability ? ObjectKind::ability : ObjectKind::unit, object.id);
        return std::tuple(object.kind == found.front().kind, is_from_map,
                          is_ability && game.rules->ability(object.id)->code == object.id);
    };
    const NamedObject& best = *std::ranges::max_element(found, {}, likelihood);
    const auto describe = [](const NamedObject& each) {
        return fmt::format("the {} {}", each.kind, name_and_id(each.name, each.id));
    };
    std::vector<std::string> others;
    bool is_clear = true;
    for (const NamedObject& each : found) {
        if (&each == &best) continue;
        others.push_back(describe(each));
        is_clear = is_clear && likelihood(each) < likelihood(best);
    }
    constexpr std::size_t most_named = 20;
    if (!is_clear) {
        throw InputError(fmt::format("{} fits several objects; give the id of one: {}, {}", quote(typed),
                                     describe(best), first_of(others, most_named)));
    }
    Audit report = audit_id(game, best.id).value();
    report.namesakes = first_of(others, most_named);
    return report;
}

}  // namespace

Audit audit(const Game& game, std::string_view id) {
    const Ruleset& rules = *game.rules;
    const Rawcode code = Rawcode::from_text(id).value_or(Rawcode());
    if (std::optional<Audit> report = audit_id(game, code)) return *std::move(report);

    std::vector<std::string> aliases;
    for (const Ability& ability : rules.definitions().abilities) {
        if (ability.code == code) aliases.push_back(ability.id.text());
    }
    if (!aliases.empty()) {
        throw InputError(fmt::format("{} is a code with no row of its own; audit one of its aliases: {}",
                                     quote(id), fmt::join(aliases, ", ")));
    }
    if (code.first() == 'B' && game.data->has_section(code) && game.data->file(ObjectKind::buff).empty()) {
        return Auditor(game).buff(code);
    }

    const std::vector<std::string> ids = all_object_ids(*game.data);
    const std::vector<NamedObject> found = find_by_name(rules, id);
    if (!found.empty()) return audit_name(game, id, found);
    std::string hint = code ? suggest(id, ids) : suggest_name(rules, id);
    if (hint.empty()) hint = suggest(id, ids);
    throw InputError(
        fmt::format("the data has no ability, unit, item, upgrade or buff {}{}", quote(id), hint));
}

}  // namespace aurasim

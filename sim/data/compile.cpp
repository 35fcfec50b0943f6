#include "sim/data/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/data/weapon_fields.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/target_mask.hpp"
#include "sim/rules/upgrade_effects.hpp"

namespace aurasim {
namespace {

bool looks_like_an_id(const Field& field) {
    const std::string word = lower(trim(field.text));
    return word.size() == 4 && word[0] >= 'a' && word[0] <= 'z' && word != "true" && field.file != "--set";
}

class Compiler {
public:
    Compiler(const GameData& data, const Switches& switches, Warnings& warnings)
        : data_(data), switches_(switches), warnings_(warnings) {}

    Definitions compile() {
        Definitions result;
        result.switches = switches_;
        result.constants = constants();
        result.corrections.floor_lifts_units = static_cast<bool>(data_.constant("MinUnitSpeed"));
        result.corrections.floor_lifts_structures = static_cast<bool>(data_.constant("MinBldgSpeed"));
        for (const Rawcode id : data_.ids(ObjectKind::unit)) result.units.push_back(unit(id));
        for (const Rawcode id : data_.ids(ObjectKind::ability)) result.abilities.push_back(ability(id));
        for (const Rawcode id : buffs_given_) result.buffs.push_back(buff(id));
        for (const Rawcode id : data_.ids(ObjectKind::item)) result.items.push_back(item(id));
        for (const Rawcode id : data_.ids(ObjectKind::upgrade)) result.upgrades.push_back(upgrade(id));
        std::ranges::set_union(data_.ids(ObjectKind::destructable), data_.ids(ObjectKind::doodad),
                               std::back_inserter(result.scenery));
        std::ranges::copy_if(data_.ids(ObjectKind::destructable), std::back_inserter(result.trees),
                             [&](Rawcode id) {
                                 const Field kind = data_.cell(ObjectKind::destructable, id, "targType");
                                 return (parse_words(kind.text) & trait::tree) != 0;
                             });
        return result;
    }

private:
    Constants constants() {
        Constants result;
        result.damage_table = read_damage_table(data_);
        for (const auto& [key, member] : constant_keys) {
            const Field field = data_.constant(key);
            if (!field) continue;
            result.*member = field.number("Misc");
            if (result.*member <= zero &&
                (member == &Constants::day_length || member == &Constants::day_hours)) {
                field.refuse("Misc", "and must be above 0");
            }
        }
        return result;
    }

    UnitType unit(Rawcode id) {
        const auto cell = [&](std::string_view column) { return data_.cell(ObjectKind::unit, id, column); };
        UnitType type;
        type.id = id;
        type.name = name_of(data_, ObjectKind::unit, id);
        for (const auto& [column, member] : unit_columns) {
            type.*member = cell(column).number(id.text());
        }
        type.regen_type = regen_type(id, cell("regenType"));
        if (const std::int64_t enabled = type.weapons_on.floor() & 3; enabled != 0) {
            const auto is_melee = [&](const char* column) {
                return same_ignoring_case(trim(cell(column).text), "normal");
            };
            type.weapon = is_melee(enabled == 2 ? "weapTp2" : "weapTp1") ? Weapon::melee : Weapon::ranged;
            type.has_both_weapons = enabled == 3 && is_melee("weapTp1") != is_melee("weapTp2");
        }
        type.traits = (parse_words(cell("targType").text) & trait::kinds) |
                      (parse_words(cell("type").text) &
                       (trait::mechanical | trait::ancient | trait::sapper | trait::undead));
        for (const std::string_view word : split_list(cell("type").text)) {
            type.is_summoned = type.is_summoned || same_ignoring_case(word, "summoned");
            type.is_tauren = type.is_tauren || same_ignoring_case(word, "tauren");
        }
        read_weapons(data_, type, [&](const Field& field) { return mask(id, field); });
        type.abilities = known_ids(ObjectKind::ability, cell("abilList"));
        type.hero_abilities = known_ids(ObjectKind::ability, cell("heroAbilList"));
        const std::vector<Rawcode> listed = known_ids(ObjectKind::upgrade, cell("upgrades"));
        const std::set<Rawcode> upgrades(listed.begin(), listed.end());
        type.upgrades.assign(upgrades.begin(), upgrades.end());
        return type;
    }

    static RegenType regen_type(Rawcode id, const Field& field) {
        if (!field) return RegenType::always;
        const auto* found = std::ranges::find(regen_type_names, lower(trim(field.text)));
        if (found != regen_type_names.end()) return static_cast<RegenType>(found - regen_type_names.begin());
        field.refuse(id.text(), fmt::format("not one of {}", fmt::join(regen_type_names, ", ")));
    }

    /// The ids of a list that have a row. Even stock data lists some that have none, so those are left to
    /// `lint`.
    std::vector<Rawcode> known_ids(ObjectKind kind, const Field& list) {
        std::vector<Rawcode> ids = ids_in(list);
        std::erase_if(ids, [&](Rawcode id) { return !data_.has(kind, id); });
        return ids;
    }

    /// A whole number from `least` to `limit`. It warns of one past the limit.
    int count(Rawcode id, const Field& field, int least, int limit, std::string_view noun) {
        const std::int64_t claimed = field.number(id.text()).floor();
        if (claimed > limit) {
            warnings_.add(fmt::format("{}: {} has {} {}; using the limit, {}", field.place(), id.text(),
                                      claimed, noun, limit));
        }
        return static_cast<int>(std::clamp<std::int64_t>(claimed, least, limit));
    }

    Item item(Rawcode id) {
        const auto cell = [&](std::string_view column) { return data_.cell(ObjectKind::item, id, column); };
        const auto is_set = [&](std::string_view column) {
            return static_cast<bool>(cell(column).number(id.text()));
        };
        const Field group = cell("cooldownID");
        return {id,
                name_of(data_, ObjectKind::item, id),
                known_ids(ObjectKind::ability, cell("abilList")),
                count(id, cell("uses"), 0, limits::item_uses, "uses"),
                is_set("perishable"),
                is_set("powerup"),
                is_set("ignoreCD"),
                is_no_value(trim(group.text)) ? Rawcode() : Rawcode::from_bytes(trim(group.text))};
    }

    Upgrade upgrade(Rawcode id) {
        Upgrade result{id, name_of(data_, ObjectKind::upgrade, id), 1, {}};
        for (int number = 1; number <= effects_per_upgrade; ++number) {
            const auto cell = [&](std::string_view stem) {
                return data_.cell(ObjectKind::upgrade, id, fmt::format("{}{}", stem, number));
            };
            const Rawcode kind = Rawcode::from_bytes(trim(cell("effect").text));
            if (find_upgrade_effect(kind) == nullptr) continue;
            result.effects.push_back({kind, cell("base").number(id.text()), cell("mod").number(id.text()),
                                      Rawcode::from_bytes(trim(cell("code").text))});
        }
        result.max_level =
            count(id, data_.cell(ObjectKind::upgrade, id, "maxlevel"), 1, most_levels(result), "levels");
        return result;
    }

    Ability ability(Rawcode id) {
        Ability result;
        result.id = id;
        result.code = code_of(data_, id);
        result.name = name_of(data_, ObjectKind::ability, id);
        const Field levels = data_.cell(ObjectKind::ability, id, "levels");
        result.levels = count(id, levels, 1, limits::ranks, "levels");
        for (const auto& [column, member] : ability_columns)
            result.*member = data_.cell(ObjectKind::ability, id, column).number(id.text());
        if (!is_simulated_code(result.code)) return result;

        ranks_ += static_cast<std::size_t>(result.levels);
        if (ranks_ > limits::ranks_in_all) {
            throw InputError(
                fmt::format("{}: with {}, the simulated abilities have more than {} ranks in all, the limit",
                            levels.place(), id.text(), limits::ranks_in_all));
        }
        for (int number = 1; number <= result.levels; ++number) {
            result.ranks.push_back(rank(id, result.code, number));
        }
        result.requirements = requirements_of(data_, id);
        if (code_has<part::Sweep>(result.code))
            result.missile_speed =
                data_.profile(ObjectKind::ability, id, missile_speed_key).number(id.text());
        if (find_family(result.code) != nullptr) {
            result.art = {text(ObjectKind::ability, id, "Targetart"),
                          text(ObjectKind::ability, id, "Targetattach"), ""};
        }
        return result;
    }

    /// Reads only the columns that an ability of this code uses.
    Rank rank(Rawcode id, Rawcode code, int number) {
        const auto cell = [&](std::string_view stem) { return data_.rank_cell(id, stem, number); };
        // The game's own tables keep ids in some columns that a spell has no use for, such as MBUR in an
        // Area.
        const auto read = [&](const Field& field) {
            return find_ability_row(code) != nullptr && looks_like_an_id(field) ? zero
                                                                                : field.number(id.text());
        };
        Rank result;
        if (code == spellbook_code) {
            result.holds = known_ids(ObjectKind::ability, cell("DataA"));
            return result;
        }
        const bool is_aura = find_family(code) != nullptr;
        const AbilityRow* row = find_ability_row(code);
        const bool acts = row != nullptr;
        const bool is_form = acts && row->has<part::ChangeForm>();
        if (is_form) result.base_form = Rawcode::from_bytes(trim(cell("DataA").text));
        for (std::size_t slot = is_form ? 1 : 0; slot < (acts ? std::size_t{data_slots} : aura_data_slots);
             ++slot) {
            result.data.at(slot) = read(data_of(data_, id, static_cast<DataSlot>(slot), number));
        }
        if (!is_aura) result.duration = read(cell("Dur"));
        if (is_aura || acts || code == blight_code) result.area = read(area_of(data_, id, number));
        if (is_aura || acts) {
            result.mask = mask(id, mask_of(data_, id, number));
            result.buff = buff_of(data_, id, number, switches_).buff;
            if (result.buff) buffs_given_.insert(result.buff);
        }
        if (acts) {
            result.mask = narrowed_to(result.mask, row->only_on);
            for (const auto& [stem, member] : spell_columns) result.*member = read(cell(stem));
            result.unit = Rawcode::from_bytes(trim(cell("UnitID").text));
            if (data_.has_roc_layout()) move_roc_period(code, result);
            add_other_buffs(*row, cell("BuffID"), result);
        }
        return result;
    }

    void add_other_buffs(const AbilityRow& row, const Field& list, Rank& rank) {
        if (row.find_buff(part::GiveBuff::Id::cold) != nullptr) buffs_given_.insert(cold_buff);
        if (row.find_buff(part::GiveBuff::Id::by_flight) == nullptr) return;
        const std::vector<Rawcode> ids = ids_in(list);
        rank.second_buff = ids.empty() ? default_second_buff : ids[std::min<std::size_t>(1, ids.size() - 1)];
        buffs_given_.insert(rank.second_buff);
    }

    Traits mask(Rawcode id, const Field& field) {
        if (field.text.size() > limits::text_bytes) {
            throw InputError(fmt::format("{}: {} of {} is longer than {} bytes, the limit", field.place(),
                                         field.column, id.text(), limits::text_bytes));
        }
        std::vector<std::string> unknown;
        const Traits bits = (switches_.retail ? parse_retail_words : parse_words)(field.text, &unknown);
        for (const std::string& word : unknown) {
            if (warnings_.messages().size() > limits::warnings || !words_reported_.emplace(id, word).second) {
                continue;
            }
            warnings_.add(fmt::format("{}: ignoring the unknown word {} in {} of {}{}", field.place(),
                                      quote(word), field.column, id.text(), suggest(word, all_mask_words())));
        }
        return bits;
    }

    Buff buff(Rawcode id) {
        const auto key = [&](std::string_view name) { return text(ObjectKind::buff, id, name); };
        return {id,
                name_of(data_, ObjectKind::buff, id),
                key("Buffart"),
                {key("Targetart"), key("Targetattach"), key("Effectsoundlooped")}};
    }

    std::string text(ObjectKind kind, Rawcode id, std::string_view key) {
        return valid_utf8(data_.profile(kind, id, key).text, limits::text_bytes);
    }

    const GameData& data_;
    const Switches& switches_;
    Warnings& warnings_;
    std::set<Rawcode> buffs_given_;
    std::set<std::pair<Rawcode, std::string>> words_reported_;
    std::size_t ranks_ = 0;
};

}  // namespace

Definitions compile_definitions(const GameData& data, const Switches& switches, Warnings& warnings) {
    return Compiler(data, switches, warnings).compile();
}

}  // namespace aurasim

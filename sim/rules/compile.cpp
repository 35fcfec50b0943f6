#include "sim/rules/compile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/ability_fields.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/families.hpp"
#include "sim/rules/passives.hpp"
#include "sim/rules/target_mask.hpp"

namespace aurasim {
namespace {

class Compiler {
public:
    Compiler(const GameData& data, const Switches& switches, Warnings& warnings)
        : data_(data), switches_(switches), warnings_(warnings) {}

    Definitions compile() {
        Definitions result;
        result.switches = switches_;
        result.constants = constants();
        for (const Rawcode id : data_.ids(ObjectKind::unit)) result.units.push_back(unit(id));
        for (const Rawcode id : data_.ids(ObjectKind::ability)) result.abilities.push_back(ability(id));
        for (const Rawcode id : buffs_given_) result.buffs.push_back(buff(id));
        for (const Rawcode id : data_.ids(ObjectKind::item)) {
            result.items.push_back({id, name_of(data_, ObjectKind::item, id),
                                    known_abilities(ObjectKind::item, id, "abilList")});
        }
        std::ranges::set_union(data_.ids(ObjectKind::destructable), data_.ids(ObjectKind::doodad),
                               std::back_inserter(result.scenery));
        return result;
    }

private:
    Constants constants() {
        Constants result;
        for (const auto& [key, member] : constant_keys) {
            const Field field = data_.constant(key);
            if (!field) continue;
            const Amount value = field.number("[Misc]", warnings_);
            if (value <= zero && (member == &Constants::day_length || member == &Constants::day_hours)) {
                warnings_.add(fmt::format("{}: {} must be above 0; using {}", field.place(), key,
                                          (result.*member).text()));
            } else {
                result.*member = value;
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
            type.*member = cell(column).number(id.text(), warnings_);
        }
        type.regen_type = regen_type(id, cell("regenType"));
        if (const std::int64_t enabled = cell("weapsOn").number(id.text(), warnings_).floor() & 3;
            enabled != 0) {
            const Field first = cell(enabled == 2 ? "weapTp2" : "weapTp1");
            type.weapon = same_ignoring_case(trim(first.text), "normal") ? Weapon::melee : Weapon::ranged;
        }
        type.traits = (parse_words(cell("targType").text) & trait::kinds) |
                      (parse_words(cell("type").text) &
                       (trait::mechanical | trait::ancient | trait::sapper | trait::undead));
        type.abilities = known_abilities(ObjectKind::unit, id, "abilList");
        type.hero_abilities = known_abilities(ObjectKind::unit, id, "heroAbilList");
        return type;
    }

    RegenType regen_type(Rawcode id, const Field& field) {
        if (!field) return RegenType::always;
        const auto* found = std::ranges::find(regen_type_names, lower(trim(field.text)));
        if (found != regen_type_names.end()) return static_cast<RegenType>(found - regen_type_names.begin());
        warnings_.add(fmt::format("{}: regenType of {} is {}, not one of {}; using always", field.place(),
                                  id.text(), quote(field.text), fmt::join(regen_type_names, ", ")));
        return RegenType::always;
    }

    /// Even stock data lists ids that have no row, so they are left to `lint`.
    std::vector<Rawcode> known_abilities(ObjectKind kind, Rawcode id, std::string_view column) {
        std::vector<Rawcode> ids = ids_in(data_.cell(kind, id, column));
        std::erase_if(ids, [&](Rawcode ability) { return !data_.has(ObjectKind::ability, ability); });
        return ids;
    }

    Ability ability(Rawcode id) {
        Ability result;
        result.id = id;
        result.code = code_of(data_, id);
        result.name = name_of(data_, ObjectKind::ability, id);
        const Field levels = data_.cell(ObjectKind::ability, id, "levels");
        const std::int64_t claimed = levels.number(id.text(), warnings_).floor();
        result.levels = static_cast<int>(std::clamp<std::int64_t>(claimed, 1, limits::ranks));
        if (claimed > limits::ranks) {
            warnings_.add(fmt::format("{}: {} has {} levels; using the limit, {}", levels.place(), id.text(),
                                      claimed, limits::ranks));
        }

        const bool is_aura = find_family(result.code) != nullptr;
        if (!is_aura && find_passive(result.code) == nullptr) return result;
        ranks_ += static_cast<std::size_t>(result.levels);
        if (ranks_ > limits::ranks_in_all) {
            throw InputError(
                fmt::format("{}: with {}, auras and passives have more than {} ranks in all, the limit",
                            levels.place(), id.text(), limits::ranks_in_all));
        }
        for (int number = 1; number <= result.levels; ++number) {
            result.ranks.push_back(rank(id, number, is_aura));
        }
        if (is_aura) {
            result.art = {text(ObjectKind::ability, id, "Targetart"),
                          text(ObjectKind::ability, id, "Targetattach"), ""};
        }
        return result;
    }

    Rank rank(Rawcode id, int number, bool is_aura) {
        const auto read = [&](std::string_view stem) {
            return data_.rank_cell(id, stem, number).number(id.text(), warnings_);
        };
        Rank result;
        for (std::size_t slot = 0; slot < data_slots; ++slot) {
            result.data.at(slot) = read(data_columns.at(slot));
        }
        if (!is_aura) {
            result.duration = read("Dur");
            return result;
        }
        result.area = read("Area");
        result.mask = mask(id, mask_of(data_, id, number));
        result.buff = buff_of(data_, id, number, switches_).buff;
        if (result.buff) buffs_given_.insert(result.buff);
        return result;
    }

    Traits mask(Rawcode id, const Field& field) {
        if (field.text.size() > limits::text_bytes) {
            throw InputError(fmt::format("{}: {} of {} is longer than {} bytes, the limit", field.place(),
                                         field.column, id.text(), limits::text_bytes));
        }
        std::vector<std::string> unknown;
        const Traits bits = parse_words(field.text, &unknown);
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

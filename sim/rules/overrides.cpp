#include "sim/rules/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/rules/columns.hpp"

namespace aurasim {
namespace {

constexpr std::array named_kinds{ObjectKind::ability, ObjectKind::unit, ObjectKind::item, ObjectKind::buff,
                                 ObjectKind::upgrade};

void add_ability_columns(std::vector<std::string>& columns, int ranks) {
    columns.insert(columns.end(), {"code", "levels", "targs", "checkDep", "Requires", "Requiresamount"});
    for (int rank = 1; rank <= ranks; ++rank) {
        for (const char* stem : {"Area", "Dur", "targs", "BuffID", "UnitID"}) {
            columns.push_back(fmt::format("{}{}", stem, rank));
        }
        for (const auto& column : spell_columns) columns.push_back(fmt::format("{}{}", column.name, rank));
        for (std::size_t slot = 0; slot < data_slots; ++slot) {
            columns.push_back(fmt::format("{}{}", data_columns.at(slot), rank));
            if (rank <= 3) columns.push_back(fmt::format("Data{}{}", rank, slot + 1));
        }
    }
}

/// The columns and keys that the rules read of this id, whether or not the data has them.
std::vector<std::string> columns_read(const GameData& data, Rawcode id) {
    std::vector<std::string> columns;
    if (id == "Misc"_id) {
        for (const auto& key : constant_keys) columns.emplace_back(key.name);
        return columns;
    }
    if (data.has(ObjectKind::ability, id)) add_ability_columns(columns, limits::ranks);
    if (data.has(ObjectKind::item, id)) columns.insert(columns.end(), {"abilList", "uses", "perishable"});
    if (data.has(ObjectKind::upgrade, id)) {
        columns.emplace_back("maxlevel");
        for (int number = 1; number <= effects_per_upgrade; ++number) {
            for (const char* stem : {"effect", "base", "mod", "code"})
                columns.push_back(fmt::format("{}{}", stem, number));
        }
    }
    if (data.has(ObjectKind::unit, id)) {
        for (const auto& column : unit_columns) columns.emplace_back(column.name);
        columns.insert(columns.end(), unit_text_columns.begin(), unit_text_columns.end());
    }
    // Reign of Chaos has no buff table, so an id that starts like a buff is taken for one.
    if (!columns.empty() || data.has(ObjectKind::buff, id) || data.has_section(id) ||
        (id.first() == 'B' && data.file(ObjectKind::buff).empty())) {
        columns.insert(columns.end(),
                       {"Name", "Targetart", "Targetattach", "Buffart", "Bufftip", "Effectsoundlooped"});
    }
    return columns;
}

bool contains(const std::vector<std::string>& columns, std::string_view column) {
    return std::ranges::any_of(columns,
                               [&](const std::string& known) { return same_ignoring_case(known, column); });
}

}  // namespace

std::vector<std::string> all_object_ids(const GameData& data) {
    std::vector<std::string> ids;
    for (const ObjectKind kind : named_kinds) {
        for (const Rawcode id : data.ids(kind)) ids.push_back(id.text());
    }
    return ids;
}

void check_override_rank(const GameData& data, std::string_view assignment, Warnings& warnings) {
    const std::string_view target = trim(assignment.substr(0, assignment.find('=', assignment.find('.', 1))));
    const std::size_t dot = target.find('.', 1);
    const Rawcode id = Rawcode::from_text(trim(target.substr(0, dot))).value_or(Rawcode());
    if (!data.has(ObjectKind::ability, id)) return;
    const Amount levels =
        Amount::parse(trim(data.cell(ObjectKind::ability, id, "levels").text)).value_or(one);
    std::vector<std::string> in_use;
    add_ability_columns(in_use, static_cast<int>(std::clamp<std::int64_t>(levels.floor(), 1, limits::ranks)));
    const std::string_view column = trim(target.substr(dot + 1));
    if (column.back() >= '0' && column.back() <= '9' && contains(columns_read(data, id), column) &&
        !contains(in_use, column)) {
        warnings.add(fmt::format("--set {}: {} has no such rank, so this changes nothing; set its levels too",
                                 quote(assignment), id.text()));
    }
}

void apply_override(GameData& data, std::string_view assignment, Warnings& warnings) {
    const auto fail = [&](std::string_view cause) {
        throw InputError(fmt::format("--set {}: {}", quote(assignment), cause));
    };
    const std::size_t dot = assignment.find('.', 1);
    const std::size_t equals = assignment.find('=', dot);
    if (equals == std::string_view::npos) fail("write it as ID.Column=VALUE, such as AHad.Area1=700");
    const std::string_view name = trim(assignment.substr(0, dot));
    const std::string_view column = trim(assignment.substr(dot + 1, equals - dot - 1));

    const Rawcode id = Rawcode::from_text(name).value_or(Rawcode());
    const std::vector<std::string> columns = id ? columns_read(data, id) : std::vector<std::string>();
    if (columns.empty()) {
        fail(fmt::format("the data has no object {}{}", quote(name), suggest(name, all_object_ids(data))));
    }
    if (!contains(columns, column)) {
        const bool in_table = std::ranges::any_of(named_kinds, [&](ObjectKind kind) {
            return data.has(kind, id) && contains(data.headers(kind), column);
        });
        if (!in_table) {
            fail(fmt::format("{} has no column {}{}", name, quote(column), suggest(column, columns)));
        }
        warnings.add(
            fmt::format("--set {}: no rule reads {}, so this changes nothing", quote(assignment), column));
    }
    if (same_ignoring_case(column, "targs") && data.rank_cell(id, "targs", 1)) {
        warnings.add(
            fmt::format("--set {}: targs1 has a value and comes first; set that instead", quote(assignment)));
    }
    data.override_cell(id, column, std::string(assignment.substr(equals + 1)));
}

}  // namespace aurasim

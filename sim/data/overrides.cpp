#include "sim/data/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/rules/columns.hpp"
#include "sim/rules/coverage.hpp"

namespace aurasim {
namespace {

constexpr std::array named_kinds{ObjectKind::ability, ObjectKind::unit, ObjectKind::item, ObjectKind::buff,
                                 ObjectKind::upgrade};

void add_rank_columns(std::vector<std::string>& columns, int ranks) {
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
        columns.insert(columns.end(), damage_table_keys.begin(), damage_table_keys.end());
        return columns;
    }
    if (data.has(ObjectKind::ability, id)) {
        columns.insert(columns.end(), {"code", "levels", "targs", "checkDep", "Requires", "Requiresamount",
                                       std::string(missile_speed_key)});
        for (const auto& column : ability_columns) columns.emplace_back(column.name);
        add_rank_columns(columns, limits::ranks);
    }
    if (data.has(ObjectKind::item, id)) {
        columns.emplace_back("abilList");
        columns.insert(columns.end(), item_columns.begin(), item_columns.end());
    }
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
        columns.insert(columns.end(),
                       {std::string(missile_speed_key), std::string(second_missile_speed_key)});
        for (const int weapon : {1, 2}) {
            for (const auto& column : weapon_columns)
                columns.push_back(fmt::format("{}{}", column.name, weapon));
            for (const std::string_view stem : weapon_text_columns)
                columns.push_back(fmt::format("{}{}", stem, weapon));
        }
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

/// Why the rules would pass over this column of an ability, and the way out. Empty if they read it.
std::string why_unread(const GameData& data, Rawcode id, const std::string& column) {
    if (!data.has(ObjectKind::ability, id)) return {};
    if (same_ignoring_case(column, "targs") && data.rank_cell(id, "targs", 1))
        return "targs1 has a value and comes first; set that instead";
    const auto is_of_ranks = [&](std::int64_t ranks) {
        std::vector<std::string> columns;
        add_rank_columns(columns, static_cast<int>(std::clamp<std::int64_t>(ranks, 1, limits::ranks)));
        return contains(columns, column);
    };
    if (!is_of_ranks(limits::ranks)) return {};
    if (!is_simulated_code(code_of(data, id)))
        return fmt::format("{} is not simulated; leave it out", id.text());
    if (is_of_ranks(data.cell(ObjectKind::ability, id, "levels").number(id.text()).floor())) return {};
    return fmt::format("{0} has no such rank; choose a rank that it has, or set {0}.levels too", id.text());
}

}  // namespace

std::vector<std::string> all_object_ids(const GameData& data) {
    std::vector<std::string> ids;
    for (const ObjectKind kind : named_kinds) {
        for (const Rawcode id : data.ids(kind)) ids.push_back(id.text());
    }
    return ids;
}

void Overrides::apply(std::string_view flag, std::string_view assignment) {
    const std::string subject = fmt::format("{} {}", flag, quote(assignment));
    const auto fail = [&](std::string_view cause) {
        throw InputError(fmt::format("{}: {}", subject, cause));
    };
    const std::size_t dot = assignment.find('.', 1);
    const std::size_t equals = assignment.find('=', dot);
    if (equals == std::string_view::npos) fail("write it as ID.Column=VALUE, such as AHad.Area1=700");
    const std::string_view name = trim(assignment.substr(0, dot));
    Target target{subject, Rawcode::from_text(name).value_or(Rawcode()),
                  std::string(trim(assignment.substr(dot + 1, equals - dot - 1)))};

    const std::vector<std::string> read =
        target.id ? columns_read(data_, target.id) : std::vector<std::string>();
    if (read.empty()) {
        fail(fmt::format("the data has no object {}{}", quote(name), suggest(name, all_object_ids(data_))));
    }
    const bool is_column =
        contains(read, target.column) || std::ranges::any_of(named_kinds, [&](ObjectKind kind) {
            return data_.has(kind, target.id) && contains(data_.headers(kind), target.column);
        });
    const std::vector<std::string> columns =
        is_column ? std::vector{target.column} : columns_of_field(target);
    if (columns.empty()) {
        const bool lacks_metadata =
            std::ranges::none_of(metadata_, [](const auto& entry) { return entry.second.has_value(); });
        fail(fmt::format("{} has no column {}{}{}", name, quote(target.column), suggest(target.column, read),
                         lacks_metadata && !metadata_.empty()
                             ? " (the editor's field ids need data with Units/*MetaData.slk)"
                             : ""));
    }
    target.column = columns.front();
    if (!contains(read, target.column)) {
        fail(
            fmt::format("no rule reads {}, so this would change nothing; leave it out. `aurasim audit {}` "
                        "shows the columns that count",
                        target.column, name));
    }
    for (const std::string& column : columns)
        data_.override_cell(target.id, column, std::string(assignment.substr(equals + 1)));
    unchecked_.push_back(std::move(target));
}

void Overrides::check_all_are_read() {
    for (const Target& target : std::exchange(unchecked_, {})) {
        if (const std::string cause = why_unread(data_, target.id, target.column); !cause.empty())
            throw InputError(fmt::format("{}: this would change nothing, since {}", target.subject, cause));
    }
}

/// Empty if `target.column` is no field of that object.
std::vector<std::string> Overrides::columns_of_field(const Target& target) {
    const std::string_view typed = target.column;
    const Rawcode field = Rawcode::from_bytes(typed.substr(0, typed.find(':')));
    int level = 0;
    if (const std::size_t colon = typed.find(':'); colon != std::string_view::npos) {
        const auto [end, error] =
            std::from_chars(typed.data() + colon + 1, typed.data() + typed.size(), level);
        if (error != std::errc() || end != typed.data() + typed.size() || level < 1 || level > limits::ranks)
            throw InputError(
                fmt::format("{}: after the colon comes a rank from 1 to {}", target.subject, limits::ranks));
    }
    if (!field) return {};

    std::vector<std::pair<ObjectKind, std::string_view>> tables;
    if (target.id == "Misc"_id) tables.emplace_back(ObjectKind::count, "Units/MiscMetaData.slk");
    for (const ObjectKind kind : named_kinds) {
        if (data_.has(kind, target.id)) tables.emplace_back(kind, Metadata::path_for(kind));
    }
    for (const auto& [kind, path] : tables) {
        const Metadata* fields = metadata(path);
        if (fields == nullptr || !fields->is_for(kind, field)) continue;
        if (level > 1 && !fields->repeats(field))
            throw InputError(fmt::format("{}: {} has one value for all ranks", target.subject, field.text()));
        check_owner(target, *fields, field);
        std::vector<std::string> columns;
        const int last = level == 0 && fields->repeats(field) ? limits::ranks : level;
        for (int each = std::max(level, 1); each <= std::max(last, 1); ++each) {
            if (std::string column = fields->column(field, each); !column.empty())
                columns.push_back(std::move(column));
        }
        return columns;
    }
    return {};
}

/// Many abilities keep different fields in one column, so another ability's field would set something else.
void Overrides::check_owner(const Target& target, const Metadata& fields, Rawcode field) {
    const std::vector<Rawcode> owners = fields.owners(field);
    if (owners.empty() || !data_.has(ObjectKind::ability, target.id)) return;
    const Rawcode code = code_of(data_, target.id);
    if (std::ranges::any_of(owners, [&](Rawcode owner) { return code_of(data_, owner) == code; })) return;
    throw InputError(fmt::format(
        "{}: {} is a field of {} and its like, and {} is based on {}. To set the same column, name it: {}",
        target.subject, field.text(), owners.front().text(), target.id.text(), code.text(),
        fields.column(field, 1)));
}

const Metadata* Overrides::metadata(std::string_view path) {
    const auto [entry, is_new] = metadata_.try_emplace(path);
    std::optional<Metadata>& fields = entry->second;
    if (auto file = is_new ? stack_.read(lower(path)) : std::nullopt)
        fields.emplace(Table(std::move(file->name), std::move(file->bytes), warnings_));
    return fields ? &*fields : nullptr;
}

}  // namespace aurasim

#include "sim/data/game_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"

namespace aurasim {
namespace {

/// Reign of Chaos spells `DataB1` as `Data12`: the rank, then the slot. Any other column is returned as it
/// is.
std::string roc_spelling(std::string_view column) {
    const std::string name = lower(column);
    if (name.size() != 6 || !name.starts_with("data") || name[4] < 'a' || name[4] > 'i') {
        return std::string(column);
    }
    return fmt::format("Data{}{}", name[5], name[4] - 'a' + 1);
}

int count_rank_columns(const Table& table) {
    const auto has_rank = [&](int rank) {
        return std::ranges::any_of(
            std::array{"Area", "DataA", "Dur", "targs", "BuffID"}, [&](const char* stem) {
                const std::string column = fmt::format("{}{}", stem, rank);
                return table.has_column(column) || table.has_column(roc_spelling(column));
            });
    };
    int ranks = 1;
    while (ranks < limits::ranks && has_rank(ranks + 1)) ++ranks;
    return ranks;
}

std::string_view value_of(std::string_view text) {
    return is_no_value(text) ? std::string_view() : text;
}

}  // namespace

GameData::GameData(DataStack& stack, Warnings& warnings) {
    load_table(stack, ObjectKind::ability, "Units/AbilityData.slk", warnings);
    for (const char* path : {"Units/UnitBalance.slk", "Units/UnitData.slk", "Units/UnitAbilities.slk",
                             "Units/UnitWeapons.slk"}) {
        load_table(stack, ObjectKind::unit, path, warnings);
    }
    load_table(stack, ObjectKind::item, "Units/ItemData.slk", warnings);
    load_table(stack, ObjectKind::buff, "Units/AbilityBuffData.slk", warnings);
    load_table(stack, ObjectKind::destructable, "Units/DestructableData.slk", warnings);
    load_table(stack, ObjectKind::doodad, "Doodads/Doodads.slk", warnings);
    load_table(stack, ObjectKind::upgrade, "Units/UpgradeData.slk", warnings);
    rank_columns_ = count_rank_columns(objects(ObjectKind::ability).tables.front());

    for (DataStack::File& file : stack.read_profiles()) {
        profiles_.add(std::move(file.name), std::move(file.bytes));
    }
    for (const char* path :
         {"war3mapmisc.txt", "war3campaignmisc.txt", "units/miscgame.txt", "units/miscdata.txt"}) {
        if (auto file = stack.read(path)) {
            (file->from_map ? map_constants_ : constants_).add(std::move(file->name), std::move(file->bytes));
        }
    }
}

void GameData::load_table(DataStack& stack, ObjectKind kind, std::string_view path, Warnings& warnings) {
    Objects& loaded = objects(kind);
    auto file = stack.read(lower(path));
    if (!file && (kind == ObjectKind::ability || kind == ObjectKind::unit)) {
        throw InputError(
            fmt::format("{}: the data has no such table. Pass the game's full data with --data, before any "
                        "folder that holds only some tables",
                        path));
    }

    loaded.table_is_from_map.push_back(file && file->from_map);
    const Table& table = loaded.tables.emplace_back(
        file ? Table(std::move(file->name), std::move(file->bytes), warnings) : Table());
    if (kind == ObjectKind::unit && loaded.tables.size() == 1 && !table.ids().empty() &&
        !table.has_column("HP")) {
        throw InputError(
            fmt::format("{}: row 1 has no HP column. Check that this is the unit balance table, with its "
                        "header in the first row",
                        table.file()));
    }
}

bool GameData::has(ObjectKind kind, Rawcode id) const {
    return objects(kind).changed.contains(id) || objects(kind).tables.front().has(id);
}

std::vector<Rawcode> GameData::ids(ObjectKind kind) const {
    const Table& table = objects(kind).tables.front();
    std::vector<Rawcode> all = table.ids();
    for (const auto& [id, changes] : objects(kind).changed) {
        if (!table.has(id)) all.push_back(id);
    }
    std::ranges::sort(all);
    return all;
}

const std::string& GameData::file(ObjectKind kind) const {
    return objects(kind).tables.front().file();
}

std::vector<std::string> GameData::headers(ObjectKind kind) const {
    std::vector<std::string> all;
    for (const Table& table : objects(kind).tables) {
        all.insert(all.end(), table.headers().begin(), table.headers().end());
    }
    return all;
}

std::string GameData::place_of(ObjectKind kind, Rawcode id) const {
    const auto changed = objects(kind).changed.find(id);
    if (changed != objects(kind).changed.end() && !changed->second.by_column.empty()) {
        return std::string(changed->second.by_column.begin()->second.file);
    }
    const Table& table = objects(kind).tables.front();
    const Table::Cell* key =
        table.headers().empty() ? nullptr : table.find(base_of(kind, id), table.headers().front());
    return key == nullptr ? table.file() : fmt::format("{}:{}", table.file(), key->line);
}

Rawcode GameData::base_of(ObjectKind kind, Rawcode id) const {
    const auto found = objects(kind).changed.find(id);
    return found == objects(kind).changed.end() ? id : found->second.base;
}

bool GameData::is_from_map(ObjectKind kind, Rawcode id) const {
    const Objects& all = objects(kind);
    return all.changed.contains(id) || (all.table_is_from_map.front() && all.tables.front().has(id));
}

std::optional<Field> GameData::overridden(Rawcode id, std::string_view column) const {
    if (overrides_.empty()) return std::nullopt;
    auto found = overrides_.find({id, lower(column)});
    if (found == overrides_.end()) found = overrides_.find({id, lower(roc_spelling(column))});
    if (found == overrides_.end()) return std::nullopt;
    return Field{value_of(found->second), std::string(column), "--set"};
}

std::optional<Field> GameData::edited(ObjectKind kind, Rawcode id, std::string_view column) const {
    if (auto field = overridden(id, column)) return field;
    const auto object = objects(kind).changed.find(id);
    if (object == objects(kind).changed.end()) return std::nullopt;
    const auto found = object->second.by_column.find(lower(column));
    if (found == object->second.by_column.end()) return std::nullopt;
    return Field{value_of(found->second.value), std::string(column), found->second.file, 0, true};
}

Field GameData::stored(ObjectKind kind, Rawcode id, std::string_view column) const {
    const Rawcode base = base_of(kind, id);
    if (auto field = overridden(base, column)) return *field;
    const Objects& all = objects(kind);
    const std::string in_roc = roc_spelling(column);
    for (std::size_t index = 0; index < all.tables.size(); ++index) {
        const Table& table = all.tables[index];
        const std::string_view name = in_roc == column || table.has_column(column) ? column : in_roc;
        if (const Table::Cell* found = table.find(base, name)) {
            return {found->text, std::string(name), table.file(), found->line, all.table_is_from_map[index]};
        }
    }
    return {{}, std::string(column), {}};
}

Field GameData::cell(ObjectKind kind, Rawcode id, std::string_view column) const {
    auto field = edited(kind, id, column);
    return field ? *field : stored(kind, id, column);
}

Field GameData::rank_cell(Rawcode id, std::string_view stem, int rank) const {
    if (auto field = edited(ObjectKind::ability, id, fmt::format("{}{}", stem, rank))) return *field;
    const std::string last = fmt::format("{}{}", stem, std::min(rank, rank_columns_));
    auto field = overridden(id, last);
    return field ? *field : stored(ObjectKind::ability, id, last);
}

Field GameData::profile_list(ObjectKind kind, Rawcode id, std::string_view key) const {
    const Rawcode base = base_of(kind, id);
    auto field = edited(kind, id, key);
    if (!field) field = overridden(base, key);
    if (!field) {
        const Profiles::Entry* entry = profiles_.find(base.bytes(), key);
        field = entry == nullptr ? Field{{}, std::string(key), {}}
                                 : Field{entry->value, std::string(key), entry->file, entry->line};
    }
    return *field;
}

Field GameData::profile(ObjectKind kind, Rawcode id, std::string_view key) const {
    Field field = profile_list(kind, id, key);
    field.text = first_item(field.text);
    return field;
}

Field GameData::constant(std::string_view key) const {
    if (auto field = overridden("Misc"_id, key)) return *field;
    for (const Profiles* source : {&map_constants_, &constants_}) {
        const Profiles::Entry* entry = source->find("Misc", key);
        if (entry == nullptr) continue;
        const std::string_view text = entry->value.starts_with('"') ? first_item(entry->value) : entry->value;
        if (!is_no_value(text)) {
            return {text, std::string(key), entry->file, entry->line, source == &map_constants_};
        }
    }
    return {{}, std::string(key), {}};
}

std::vector<Field> GameData::spreadsheet_errors(Rawcode ability) const {
    const Table& table = objects(ObjectKind::ability).tables.front();
    std::vector<Field> errors;
    for (const std::string& column : table.headers()) {
        const Table::Cell* found = table.find_written(base_of(ObjectKind::ability, ability), column);
        if (found == nullptr || !found->text.starts_with('#') || !is_no_value(found->text)) continue;
        if (!edited(ObjectKind::ability, ability, column)) {
            errors.push_back({found->text, column, table.file(), found->line});
        }
    }
    return errors;
}

void GameData::derive(ObjectKind kind, Rawcode id, Rawcode base) {
    const Rawcode stock = base_of(kind, base);
    // A skin file names its objects again, and keeps their changes. With another base it is another object.
    Changes& changes = objects(kind).changed[id];
    if (changes.base != stock) changes = {stock, {}};
}

void GameData::change(ObjectKind kind, Rawcode id, std::string_view column, std::string value,
                      const std::string& file) {
    Changes& changes = objects(kind).changed.try_emplace(id, Changes{id, {}}).first->second;
    changes.by_column[lower(column)] = {std::move(value), *change_files_.insert(file).first};
}

void GameData::override_cell(Rawcode id, std::string_view column, std::string value) {
    overrides_[{id, lower(column)}] = std::move(value);
}

}  // namespace aurasim

#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/data/field.hpp"
#include "sim/formats/data_stack.hpp"
#include "sim/formats/profiles.hpp"
#include "sim/formats/table.hpp"

namespace aurasim {

enum class ObjectKind : std::uint8_t { unit, item, ability, buff, destructable, doodad, upgrade, count };

/// The tables, profiles and constants, with a map's changes and the user's overrides on top. The values are
/// still text. `audit` and `lint` look at them, and compile_definitions() turns them into numbers.
class GameData {
public:
    /// Throws InputError.
    GameData(DataStack& stack, Warnings& warnings);

    [[nodiscard]] bool has(ObjectKind kind, Rawcode id) const;
    [[nodiscard]] bool has_section(Rawcode id) const { return profiles_.has(id.bytes()); }

    /// Sorted.
    [[nodiscard]] std::vector<Rawcode> ids(ObjectKind kind) const;

    /// The file of a kind's main table; empty if the data has none.
    [[nodiscard]] const std::string& file(ObjectKind kind) const;
    [[nodiscard]] std::vector<std::string> headers(ObjectKind kind) const;

    /// Where an object is defined or, by a map, changed.
    [[nodiscard]] std::string place_of(ObjectKind kind, Rawcode id) const;

    [[nodiscard]] Field cell(ObjectKind kind, Rawcode id, std::string_view column) const;

    /// An ability's `<stem><rank>` in any column layout, such as "DataA" at rank 2.
    [[nodiscard]] Field rank_cell(Rawcode id, std::string_view stem, int rank) const;

    /// The number of ranks that AbilityData has columns for.
    [[nodiscard]] int rank_columns() const { return rank_columns_; }

    /// Whether AbilityData has the columns of Reign of Chaos, such as `Data12`.
    [[nodiscard]] bool has_roc_layout() const {
        return objects(ObjectKind::ability).tables.front().has_column("Data11");
    }

    /// A profile key, with all of its items.
    [[nodiscard]] Field profile_list(ObjectKind kind, Rawcode id, std::string_view key) const;

    /// The first item of a profile key.
    [[nodiscard]] Field profile(ObjectKind kind, Rawcode id, std::string_view key) const;

    [[nodiscard]] Field constant(std::string_view key) const;

    /// The stock object that a map's new one copies; otherwise `id` itself.
    [[nodiscard]] Rawcode base_of(ObjectKind kind, Rawcode id) const;

    /// Whether a map's object changes or its own table supply this object.
    [[nodiscard]] bool is_from_map(ObjectKind kind, Rawcode id) const;

    [[nodiscard]] bool is_overridden(Rawcode id) const {
        const auto found = overrides_.lower_bound({id, ""});
        return found != overrides_.end() && found->first.first == id;
    }

    /// The cells of an ability's row that hold `#REF!` or the like, and so count as empty.
    [[nodiscard]] std::vector<Field> spreadsheet_errors(Rawcode ability) const;

    /// Something in a map's object files that the editor would not write, for `lint`.
    struct Oddity {
        enum class Sort : std::uint8_t { unknown_field, foreign_field, custom_base };
        Sort sort;
        ObjectKind kind;
        Rawcode id;
        std::string file, message;
    };
    void note_oddity(Oddity oddity) {
        if (oddities_.size() < limits::listed_members) oddities_.push_back(std::move(oddity));
    }
    [[nodiscard]] const std::vector<Oddity>& oddities() const { return oddities_; }

    /// Makes `id` a copy of `base` as the tables have it.
    void derive(ObjectKind kind, Rawcode id, Rawcode base);

    /// A map's change to a column or a profile key of one object. Copies do not inherit it.
    void change(ObjectKind kind, Rawcode id, std::string_view column, std::string value,
                const std::string& file);

    /// The user's value for a cell, a profile key or (under the id `Misc`) a constant. It beats everything.
    void override_cell(Rawcode id, std::string_view column, std::string value);

private:
    struct Change {
        std::string value;
        std::string_view file;
    };
    struct Changes {
        Rawcode base;
        std::map<std::string, Change> by_column;
    };
    struct Objects {
        std::vector<Table> tables;  // The first says which objects exist; the others are joined by id.
        std::vector<bool> table_is_from_map;
        std::map<Rawcode, Changes> changed;
    };

    void load_table(DataStack& stack, ObjectKind kind, std::string_view path, Warnings& warnings);
    [[nodiscard]] const Objects& objects(ObjectKind kind) const {
        return objects_.at(static_cast<std::size_t>(kind));
    }
    [[nodiscard]] Objects& objects(ObjectKind kind) { return objects_.at(static_cast<std::size_t>(kind)); }
    [[nodiscard]] std::optional<Field> overridden(Rawcode id, std::string_view column) const;
    [[nodiscard]] std::optional<Field> edited(ObjectKind kind, Rawcode id, std::string_view column) const;
    [[nodiscard]] Field stored(ObjectKind kind, Rawcode id, std::string_view column) const;

    std::array<Objects, static_cast<std::size_t>(ObjectKind::count)> objects_;
    Profiles profiles_;
    Profiles map_constants_;
    Profiles constants_;
    std::map<std::pair<Rawcode, std::string>, std::string> overrides_;
    std::set<std::string> change_files_;
    std::vector<Oddity> oddities_;
    int rank_columns_ = 1;
};

}  // namespace aurasim

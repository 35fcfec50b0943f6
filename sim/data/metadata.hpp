#pragma once

#include "sim/data/game_data.hpp"

namespace aurasim {

/// Turns the editor's field ids, such as `Had1` or `uhpr`, into column names and profile keys.
class Metadata {
public:
    explicit Metadata(Table table) : table_(std::move(table)) {}

    /// The table that describes the fields of a kind of object; empty for scenery.
    static std::string_view path_for(ObjectKind kind);

    [[nodiscard]] bool has(Rawcode field) const { return table_.has(field); }

    /// Units and items share a table, in which each field says whom it is for.
    [[nodiscard]] bool is_for(ObjectKind kind, Rawcode field) const;

    /// Whether the field has a value for each level.
    [[nodiscard]] bool repeats(Rawcode field) const { return number(field, "repeat") > 0; }

    /// Empty for an unknown field, and for an item of a profile list other than the first.
    [[nodiscard]] std::string column(Rawcode field, int level) const;

    /// Whether the value is one item of a profile list, whose commas are part of it.
    [[nodiscard]] bool is_list_item(Rawcode field) const;

    /// The abilities for which the editor shows the field; empty if it shows it for all.
    [[nodiscard]] std::vector<Rawcode> owners(Rawcode field) const;

private:
    [[nodiscard]] std::string_view text(Rawcode field, std::string_view column) const;
    [[nodiscard]] std::int64_t number(Rawcode field, std::string_view column) const;

    Table table_;
};

}  // namespace aurasim

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/rawcode.hpp"

namespace aurasim {

/// An SLK table whose first row names the columns and whose first column holds object ids.
class Table {
public:
    struct Cell {
        std::uint32_t row = 0;
        std::uint32_t column = 0;
        std::uint32_t line = 0;
        std::string_view text;
    };

    /// A table with no rows, which stands in for a missing file.
    Table() = default;

    /// `file` is for messages. Throws InputError.
    Table(std::string file, std::string bytes, Warnings& warnings);

    [[nodiscard]] const std::string& file() const { return file_; }

    /// In file order.
    [[nodiscard]] const std::vector<Rawcode>& ids() const { return ids_; }
    [[nodiscard]] bool has(Rawcode id) const { return rows_.contains(id); }

    /// The headers as the file spells them.
    [[nodiscard]] const std::vector<std::string>& headers() const { return headers_; }
    [[nodiscard]] bool has_column(std::string_view name) const;

    /// The cell with a value, or null: `-`, `_` and spreadsheet errors are no value. Ignores the name's case.
    [[nodiscard]] const Cell* find(Rawcode id, std::string_view column) const;

    /// The cell whatever it holds, or null.
    [[nodiscard]] const Cell* find_written(Rawcode id, std::string_view column) const;

private:
    struct Row {
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    void index_header(Row header);
    void index_row(Row row, Warnings& warnings);

    std::string file_;
    std::unique_ptr<std::string> text_;  // On the heap, so that cells stay valid when the table moves.
    std::vector<Cell> cells_;            // By row, then column. Sparse: a huge X or Y costs nothing.
    std::vector<std::string> headers_;
    std::vector<Rawcode> ids_;
    std::unordered_map<std::string, std::uint32_t> columns_;
    std::unordered_map<Rawcode, Row> rows_;
};

/// Whether text is one of the ways in which tables spell an empty cell.
bool is_no_value(std::string_view text);

}  // namespace aurasim

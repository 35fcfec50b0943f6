#include "sim/formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/slk.hpp"

namespace aurasim {

bool is_no_value(std::string_view text) {
    text = trim(text);
    const bool spreadsheet_error =
        text.starts_with('#') && (text.ends_with('!') || text == "#N/A" || text == "#NAME?");
    return text.empty() || text == "-" || text == "_" || text == "." || spreadsheet_error;
}

Table::Table(std::string file, std::string bytes, Warnings& warnings)
    : file_(std::move(file)),
      // The reader of cells has its own advice for a file such as a workbook.
      text_(std::make_unique<std::string>(
          recognise_binary(bytes).empty() ? decode_text_file(file_, std::move(bytes)) : std::move(bytes))),
      cells_(read_slk_cells(file_, *text_)) {
    for (Row row; row.end < cells_.size();) {
        row.begin = row.end;
        while (row.end < cells_.size() && cells_[row.end].row == cells_[row.begin].row) ++row.end;
        if (cells_[row.begin].row == 1) {
            index_header(row);
        } else {
            index_row(row, warnings);
        }
    }
    if (!cells_.empty() && (headers_.empty() || (headers_.size() == 1 && cells_.size() > ids_.size() + 1))) {
        throw InputError(
            fmt::format("{}: row 1 does not name the columns; remove any rows above the header", file_));
    }
}

void Table::index_header(Row header) {
    for (std::size_t index = header.begin; index < header.end; ++index) {
        const std::string_view name = trim(cells_[index].text);
        if (!name.empty() && columns_.emplace(lower(name), cells_[index].column).second) {
            headers_.emplace_back(name);
        }
    }
}

void Table::index_row(Row row, Warnings& warnings) {
    const Cell& key = cells_[row.begin];
    // Three bytes are allowed for the field id `Crs` in AbilityMetaData.
    const std::string_view bytes = key.text.size() == 4 ? key.text : trim(key.text);
    if (key.column != 1 || bytes.size() < 3 || bytes.size() > 4 || is_no_value(bytes)) return;

    const Rawcode id = Rawcode::from_bytes(bytes);
    if (!id) return;
    if (rows_.insert_or_assign(id, row).second) {
        ids_.push_back(id);
    } else {
        warnings.add(
            fmt::format("{}:{}: a second row for {} replaces the first", file_, key.line, id.text()));
    }
}

bool Table::has_column(std::string_view name) const {
    return columns_.contains(lower(name));
}

const Table::Cell* Table::find(Rawcode id, std::string_view column) const {
    const Cell* cell = find_written(id, column);
    return cell == nullptr || is_no_value(cell->text) ? nullptr : cell;
}

const Table::Cell* Table::find_written(Rawcode id, std::string_view column) const {
    const auto row = rows_.find(id);
    if (row == rows_.end()) return nullptr;
    const auto position = columns_.find(lower(column));
    if (position == columns_.end()) return nullptr;

    const Cell* end = cells_.data() + row->second.end;
    const Cell* cell =
        std::ranges::lower_bound(cells_.data() + row->second.begin, end, position->second, {}, &Cell::column);
    return cell != end && cell->column == position->second ? cell : nullptr;
}

}  // namespace aurasim

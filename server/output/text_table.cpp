#include "server/output/text_table.hpp"

#include <fmt/format.h>

#include "server/output/output.hpp"
#include "sim/base/encoding.hpp"

namespace aurasim {

std::size_t display_width(std::string_view text) {
    // fmt pads by the width on a terminal, and no text is wider than it has bytes.
    return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

void TextTable::add(std::vector<std::string> cells) {
    for (std::string& cell : cells) cell = printable(cell);
    widths_.resize(std::max(widths_.size(), cells.size()));
    for (std::size_t column = 0; column + 1 < cells.size(); ++column)
        widths_[column] = std::max(widths_[column], display_width(cells[column]));
    rows_.push_back(std::move(cells));
}

void TextTable::print(std::string_view indent) const {
    for (const std::vector<std::string>& cells : rows_) {
        std::string line(indent);
        for (std::size_t column = 0; column < cells.size(); ++column)
            line += fmt::format("{:<{}}  ", cells[column], widths_[column]);
        line.erase(line.find_last_not_of(' ') + 1);
        write_output(line + '\n');
    }
}

}  // namespace aurasim

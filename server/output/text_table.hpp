#pragma once

#include <string>
#include <vector>

namespace aurasim {

/// How many columns of a terminal a printable text takes. A Chinese character takes two.
std::size_t display_width(std::string_view text);

/// Rows of text in aligned columns, for people.
class TextTable {
public:
    /// A row's last cell is never padded and does not widen its column, so it may be long.
    void add(std::vector<std::string> cells);

    void print(std::string_view indent = {}) const;

private:
    std::vector<std::vector<std::string>> rows_;
    std::vector<std::size_t> widths_;
};

}  // namespace aurasim

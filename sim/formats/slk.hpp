#pragma once

#include <string>
#include <vector>

#include "sim/formats/table.hpp"

namespace aurasim {

/// The cells of a SYLK file, sorted by row and column. If a cell is written twice, the last value counts.
/// They point into `text`, whose escapes are resolved in place. Throws InputError.
std::vector<Table::Cell> read_slk_cells(const std::string& file, std::string& text);

}  // namespace aurasim

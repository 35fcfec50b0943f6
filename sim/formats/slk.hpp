#pragma once

#include <string>
#include <vector>

#include "sim/formats/table.hpp"

namespace aurasim {

/// The cells of a SYLK file by row, then column; of a cell written twice, the last.
/// They point into `text`, where escapes are folded in place. Throws InputError.
std::vector<Table::Cell> read_slk_cells(const std::string& file, std::string& text, Warnings& warnings);

}  // namespace aurasim

#pragma once

#include "server/record/storage.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Makes a CSV cell, quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe
/// first.
std::string csv_text(std::string_view text);

/// Each with a comma before it.
std::string csv_cells(std::span<const Amount> amounts);

/// Writes a row for each unit, other than scenery, at each tick that it is given.
class CsvWriter {
public:
    explicit CsvWriter(File& file);

    void add_tick(const World& world);
    void flush();

private:
    File& file_;
    std::string rows_;
};

}  // namespace aurasim

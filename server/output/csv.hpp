#pragma once

#include "server/record/disk/storage.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The first columns of each kind of CSV. They also tell our files from others.
inline constexpr std::string_view run_csv_columns =
    "tick,seconds,unit,type,name,owner,life,max_life,mana,max_mana,buffs";
inline constexpr std::string_view sweep_csv_columns = "value,tick,seconds,unit,type,name";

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

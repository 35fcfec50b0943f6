#include "server/output/csv.hpp"

#include <fmt/format.h>

#include "server/output/output.hpp"
#include "server/output/quantities.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace aurasim {

std::string csv_text(std::string_view text) {
    std::string cell = printable(text);
    const std::string_view start = trim(cell).substr(0, 1);
    if (start.find_first_of("=+-@") != std::string_view::npos) cell.insert(0, 1, '\'');
    if (cell.find_first_of("\",;") == std::string::npos) return cell;
    std::string quoted = "\"";
    for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string csv_cells(std::span<const Amount> amounts) {
    std::string cells;
    for (const Amount amount : amounts) cells.append(",").append(amount.text());
    return cells;
}

CsvWriter::CsvWriter(File& file) : file_(file), rows_(run_csv_columns) {
    for (const Quantity& stat : std::span(quantities).subspan(pool_quantities))
        rows_.append(",").append(stat.name);
    rows_ += '\n';
}

void CsvWriter::add_tick(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::erase_if(units, [](const UnitSummary& unit) { return unit.scenery; });
    std::ranges::sort(units, {}, &UnitSummary::unit);
    const Tick tick = world.tick();
    for (const UnitSummary& summary : units) {
        const UnitState unit = world.inspect(summary.unit).value();
        const Readings readings = read_quantities(unit);
        std::string buffs;
        for (const UnitBuff& held : world.picture({&unit.unit, 1}).buffs) {
            buffs.append(buffs.empty() ? "" : " ").append(held.buff.text());
        }
        rows_ += fmt::format("{},{},{},{},{},{}{},{}{}\n", tick, seconds_text(tick), unit.unit,
                             csv_text(unit.type.text()), csv_text(world.rules()->unit(unit.type)->name),
                             unit.owner, csv_cells(std::span(readings).first(pool_quantities)),
                             csv_text(buffs), csv_cells(std::span(readings).subspan(pool_quantities)));
        if (rows_.size() >= limits::mebibyte) flush();
    }
}

void CsvWriter::flush() {
    file_.append(rows_);
    rows_.clear();
}

}  // namespace aurasim

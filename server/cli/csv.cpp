#include "server/cli/csv.hpp"

#include <fmt/format.h>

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

CsvWriter::CsvWriter(File& file)
    : file_(file), rows_("tick,seconds,unit,type,name,owner,life,max_life,mana,max_mana,buffs\n") {}

void CsvWriter::add_tick(const World& world) {
    std::vector<UnitSummary> units;
    world.list_units(units);
    std::erase_if(units, [](const UnitSummary& unit) { return unit.scenery; });
    std::ranges::sort(units, {}, &UnitSummary::unit);
    const Tick tick = world.tick();
    for (const UnitSummary& summary : units) {
        const UnitGlance unit = *world.glance(summary.unit);
        std::string buffs;
        for (const UnitBuff& held : world.picture({&unit.unit, 1}).buffs) {
            buffs.append(buffs.empty() ? "" : " ").append(held.buff.text());
        }
        fmt::format_to(std::back_inserter(rows_), "{},{}.{},{},{},{},{},{},{},{},{},{}\n", tick,
                       tick / ticks_per_second, tick % ticks_per_second, unit.unit,
                       csv_text(unit.type.text()), csv_text(world.rules()->unit(unit.type)->name), unit.owner,
                       unit.life.text(), unit.max_life.text(), unit.mana.text(), unit.max_mana.text(),
                       csv_text(buffs));
        if (rows_.size() >= limits::mebibyte) flush();
    }
}

void CsvWriter::flush() {
    file_.append(rows_);
    rows_.clear();
}

}  // namespace aurasim

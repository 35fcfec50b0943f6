#include "server/output/chart_panels.hpp"

#include <fmt/format.h>

namespace aurasim {
namespace {

bool changes(const std::vector<Chart::Line>& lines) {
    return std::ranges::any_of(lines, [&](const Chart::Line& line) {
        return std::ranges::any_of(line,
                                   [&](Chart::Point point) { return point.y != lines.front().front().y; });
    });
}

}  // namespace

void add_panels(Chart& chart, const PlotOptions& options, const LinesOf& lines_of) {
    const auto panel_of = [&](std::size_t quantity) {
        Chart::Panel panel{std::string(quantities.at(quantity).label), {}};
        for (std::size_t series = 0; series < chart.series.size(); ++series)
            panel.lines.push_back(lines_of(series, quantity));
        return panel;
    };
    for (std::size_t quantity = 0; quantity < quantities.size(); ++quantity) {
        Chart::Panel panel = panel_of(quantity);
        const bool is_named = std::ranges::count(options.quantities, quantities.at(quantity).name) != 0;
        if (options.quantities.empty() ? std::ranges::any_of(panel.lines, changes) : is_named)
            chart.panels.push_back(std::move(panel));
    }
    if (!chart.panels.empty()) return;
    chart.panels.push_back(panel_of(0));
    chart.notes.emplace_back(chart.series.empty() ? "There is no unit to draw."
                                                  : "Nothing changes: not life, mana or any stat.");
}

std::string series_name(const Ruleset& rules, const UnitSummary& unit) {
    const UnitType* type = rules.unit(unit.type);
    return fmt::format("{} #{}", type == nullptr || type->name.empty() ? unit.type.text() : type->name,
                       unit.unit);
}

}  // namespace aurasim

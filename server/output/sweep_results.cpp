#include "server/output/sweep_results.hpp"

#include <fmt/format.h>

#include <map>

#include "server/output/csv.hpp"
#include "server/output/output.hpp"
#include "server/output/text_table.hpp"

namespace aurasim {

void SweepResults::add(Amount value, Tick tick, const Ruleset& rules, const UnitState& state) {
    const UnitType* type = rules.unit(state.type);
    rows_.push_back({value, tick, state.unit, state.type, type == nullptr ? "" : type->name,
                     series_name(rules, state), read_quantities(state)});
}

bool SweepResults::depends_on_value(std::size_t quantity) const {
    std::map<std::pair<UnitId, Tick>, Amount> first;
    return std::ranges::any_of(rows_, [&](const Row& row) {
        const Amount reading = row.readings.at(quantity);
        return first.try_emplace({row.unit, row.tick}, reading).first->second != reading;
    });
}

void SweepResults::print_table() const {
    std::vector<std::size_t> shown;
    std::vector<std::string> cells{cell_, "seconds", "unit"};
    bool any_depends = false;
    for (std::size_t quantity = 0; quantity < quantities.size(); ++quantity) {
        const std::string_view name = quantities.at(quantity).name;
        const bool depends = depends_on_value(quantity);
        any_depends = any_depends || depends;
        if (!depends && name != "life" && name != "mana") continue;
        shown.push_back(quantity);
        cells.emplace_back(name);
    }
    TextTable table;
    table.add(cells);
    std::vector<Row> by_query = rows_;
    std::ranges::stable_sort(by_query, {}, [](const Row& row) { return std::pair(row.tick, row.unit); });
    for (const Row& row : by_query) {
        cells = {row.value.text(), seconds_text(row.tick), row.series};
        for (const std::size_t quantity : shown) cells.push_back(row.readings.at(quantity).text(4));
        table.add(cells);
    }
    table.print();
    print_line(any_depends ? "The other stats are the same at every value; --csv and --json have them."
                           : "No number depends on the value; --csv and --json have all stats.");
}

std::string SweepResults::csv() const {
    std::string text(sweep_csv_columns);
    for (const Quantity& each : quantities) text.append(",").append(each.name);
    text += '\n';
    for (const Row& row : rows_) {
        text += fmt::format("{},{},{},{},{},{}{}\n", row.value.text(), row.tick, seconds_text(row.tick),
                            row.unit, csv_text(row.type.text()), csv_text(row.name), csv_cells(row.readings));
    }
    return text;
}

Chart SweepResults::chart(const PlotOptions& options, const std::string& subject) const {
    std::map<std::pair<UnitId, Tick>, std::vector<const Row*>> by_series;
    for (const Row& row : rows_) {
        if (options.units.empty() || std::ranges::count(options.units, row.unit) != 0)
            by_series[{row.unit, row.tick}].push_back(&row);
    }
    const std::string column = cell_.substr(cell_.find('.', 1) + 1);
    Chart chart{.title = fmt::format("{} by {}", subject, column),
                .x_label = fmt::format("Value of {}", cell_)};
    std::vector<std::vector<const Row*>> drawn;
    for (auto& [key, rows] : by_series) {
        if (drawn.size() == Chart::most_series) break;
        std::ranges::stable_sort(rows, {}, &Row::value);
        chart.series.push_back(fmt::format("{} at {} s", rows.front()->series, seconds_text(key.second)));
        drawn.push_back(rows);
    }
    if (by_series.size() > drawn.size())
        chart.notes.push_back(fmt::format("These are {} of {} answers. Choose units with --plot-unit.",
                                          drawn.size(), by_series.size()));
    if (!rows_.empty()) {
        const auto [least, most] = std::ranges::minmax_element(rows_, {}, &Row::value);
        chart.x_from = least->value.to_double();
        chart.x_to = most->value.to_double();
    }
    constexpr std::size_t most_marked = 60;
    chart.marks_points = !drawn.empty() && drawn.front().size() <= most_marked;
    add_panels(chart, options, [&](std::size_t series, std::size_t quantity) {
        Chart::Line line;
        for (const Row* row : drawn.at(series))
            line.push_back({row->value.to_double(), row->readings.at(quantity).to_double()});
        return std::vector<Chart::Line>{line};
    });
    return chart;
}

}  // namespace aurasim

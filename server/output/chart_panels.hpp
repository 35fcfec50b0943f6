#pragma once

#include <functional>

#include "server/output/chart.hpp"
#include "server/output/plot_options.hpp"
#include "server/output/quantities.hpp"
#include "sim/rules/ruleset.hpp"

namespace aurasim {

/// The lines of one series, for the quantity at an index.
using LinesOf = std::function<std::vector<Chart::Line>(std::size_t series, std::size_t quantity)>;

/// Gives a chart that has its series a panel for each quantity that `options` names. If it names none, for
/// each that changes along some series, or else for life.
void add_panels(Chart& chart, const PlotOptions& options, const LinesOf& lines_of);

/// "Footman #4".
std::string series_name(const Ruleset& rules, const UnitSummary& unit);

}  // namespace aurasim

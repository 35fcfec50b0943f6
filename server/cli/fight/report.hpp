#pragma once

#include "server/output/chart.hpp"
#include "server/trials/trials.hpp"

#include <aurasim/v1/report.pb.h>

/// The answer of `fight`, as a message, as text and as a chart.
namespace aurasim {

/// `rules` are those with every ability working.
pb::FightReport make_report(const Ruleset& rules, const Battle& battle, const Tally& tally);

/// `without` names the ability that does nothing in the report's second part.
void print_report(const Ruleset& rules, const pb::FightReport& report, const std::string& without);

/// Adds a series for each side: its mean life over time.
void add_life_series(const Ruleset& rules, const Battle& battle, const Tally& tally,
                     const std::string& suffix, Chart& chart);

}  // namespace aurasim

#pragma once

#include "server/output/chart_panels.hpp"

namespace aurasim {

/// The `inspect` answers of a sweep, as a table, a CSV or a chart.
class SweepResults {
public:
    /// `cell` is what was varied, as `ID.Column`.
    explicit SweepResults(std::string cell) : cell_(std::move(cell)) {}

    void add(Amount value, Tick tick, const Ruleset& rules, const UnitState& state);

    /// Prints life, mana, and the quantities that the value changes.
    void print_table() const;

    [[nodiscard]] std::string csv() const;

    /// It has a series for each unit at each tick. `subject` names the object that was varied.
    [[nodiscard]] Chart chart(const PlotOptions& options, const std::string& subject) const;

private:
    struct Row {
        Amount value;
        Tick tick;
        UnitId unit;
        Rawcode type;
        std::string name, series;
        Readings readings;
    };

    [[nodiscard]] bool depends_on_value(std::size_t quantity) const;

    std::string cell_;
    std::vector<Row> rows_;
};

}  // namespace aurasim

#pragma once

#include <map>

#include "server/output/chart_panels.hpp"
#include "server/wire/scenario/scenario.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// Follows some units through a run, for `run --plot`. Its memory does not grow with the length of the run.
///
/// It follows the units that the options name, or else those that the scenario asks about, or else the first
/// that come to be, a scenario's own before a map's. Of these it draws those that change most.
class TimePlot {
public:
    TimePlot(PlotOptions options, const Scenario& scenario, Tick first, Tick end);

    /// Call it after simulate().
    void add_tick(const World& world);

    [[nodiscard]] Chart chart() const;

private:
    /// A line that keeps, of each stretch of ticks that is about a pixel wide, only the ends and the
    /// extremes.
    class ThinnedLine {
    public:
        void add(Chart::Point point, bool starts_stretch);
        [[nodiscard]] Chart::Line points() const;

    private:
        void add_stretch_to(Chart::Line& line) const;

        Chart::Line kept_;
        std::optional<Chart::Point> first_;
        Chart::Point lowest_, highest_, last_;
    };

    struct Followed {
        std::string name;
        std::vector<std::array<ThinnedLine, quantities.size()>> lives;  // One for each time that it existed.
        std::map<std::string, std::vector<std::pair<Tick, Tick>>>
            buffs;  // By name: from a tick until another.
        Readings last{};
        Tick last_tick = 0;
        double change = 0;
    };

    void follow_newcomers(const World& world);
    void follow(UnitId unit);
    void sample(const World& world, const UnitState& state, Followed& unit) const;

    PlotOptions options_;
    std::string title_;
    Tick first_, end_, stretch_;
    bool chooses_units_ = false;
    UnitId last_of_map_ = 0;
    std::size_t not_followed_ = 0;
    std::map<UnitId, Followed> followed_;
};

}  // namespace aurasim

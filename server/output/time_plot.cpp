#include "server/output/time_plot.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "server/runtime/log.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"

namespace aurasim {
namespace {

constexpr std::size_t most_followed = 64;
constexpr std::size_t most_bands = 24;
constexpr Tick stretches = 700;

double seconds_of(Tick tick) {
    return static_cast<double>(tick) / ticks_per_second;
}

}  // namespace

void TimePlot::ThinnedLine::add(Chart::Point point, bool starts_stretch) {
    if (starts_stretch || !first_) {
        add_stretch_to(kept_);
        first_ = lowest_ = highest_ = point;
    }
    if (point.y < lowest_.y) lowest_ = point;
    if (point.y > highest_.y) highest_ = point;
    last_ = point;
}

void TimePlot::ThinnedLine::add_stretch_to(Chart::Line& line) const {
    if (!first_) return;
    std::array points{*first_, lowest_, highest_, last_};
    std::ranges::sort(points, {}, &Chart::Point::x);
    for (const Chart::Point point : points) {
        if (!line.empty() && line.back().x == point.x) continue;
        const bool stays_level =
            line.size() >= 2 && line.back().y == point.y && line[line.size() - 2].y == point.y;
        if (stays_level) line.pop_back();
        line.push_back(point);
    }
}

Chart::Line TimePlot::ThinnedLine::points() const {
    Chart::Line line = kept_;
    add_stretch_to(line);
    return line;
}

TimePlot::TimePlot(PlotOptions options, const Scenario& scenario, Tick first, Tick end)
    : options_(std::move(options)),
      title_(std::filesystem::path(scenario.name()).filename()),
      first_(first),
      end_(end),
      stretch_(1 + (end - first) / stretches) {
    std::set<UnitId> named(options_.units.begin(), options_.units.end());
    if (named.size() > Chart::most_series)
        throw InputError(fmt::format("--plot-unit names {} units, and a plot has room for {}", named.size(),
                                     Chart::most_series));
    bool spawns = false;
    for (const auto& [line, number] : scenario.lines()) {
        if (number == 0) last_of_map_ = std::max(last_of_map_, line->spawn().unit());
        spawns = spawns || (number != 0 && line->has_spawn());
        if (!options_.units.empty()) continue;
        for (const UnitId unit : units_asked_about(*line)) named.insert(unit);
    }
    if (!spawns) last_of_map_ = 0;
    chooses_units_ = named.empty();
    for (const UnitId unit : named) follow(unit);
}

void TimePlot::follow(UnitId unit) {
    if (followed_.size() < most_followed) followed_.try_emplace(unit);
    if (!followed_.contains(unit)) ++not_followed_;
}

void TimePlot::follow_newcomers(const World& world) {
    std::vector<UnitSummary> units;
    if (world.tick() == first_) {
        world.list_units(units);
        std::ranges::sort(units, {}, &UnitSummary::unit);
    } else {
        for (const Event& happened : world.events()) {
            if (const auto* spawn = std::get_if<event::UnitSpawn>(&happened)) units.push_back(*spawn);
        }
    }
    for (const UnitSummary& unit : units) {
        if (!unit.scenery && unit.unit > last_of_map_) follow(unit.unit);
    }
}

void TimePlot::add_tick(const World& world) {
    if (chooses_units_) follow_newcomers(world);
    for (auto& [id, unit] : followed_) {
        const std::optional<UnitState> state = world.inspect(id);
        if (state && !state->scenery) sample(world, *state, unit);
    }
}

void TimePlot::sample(const World& world, const UnitState& state, Followed& unit) const {
    const Tick tick = world.tick();
    const Readings readings = read_quantities(state);
    if (unit.lives.empty()) unit.name = series_name(*world.rules(), state);
    if (unit.lives.empty() || tick - unit.last_tick > stretch_) {
        unit.lives.emplace_back();
        unit.last = readings;
    }
    for (std::size_t index = 0; index < readings.size(); ++index) {
        const double value = readings.at(index).to_double();
        const double before = unit.last.at(index).to_double();
        unit.lives.back().at(index).add({seconds_of(tick), value},
                                        tick / stretch_ != unit.last_tick / stretch_);
        unit.change += std::abs(value - before) / std::max({std::abs(value), std::abs(before), 1.0});
    }
    unit.last = readings;
    unit.last_tick = tick;

    for (const UnitBuff& held : world.picture({&state.unit, 1}).buffs) {
        const Buff* buff = world.rules()->buff(held.buff);
        std::vector<std::pair<Tick, Tick>>& spans =
            unit.buffs[name_and_id(buff == nullptr ? "" : buff->name, held.buff)];
        if (spans.empty() || (tick > spans.back().second && tick - spans.back().second >= stretch_))
            spans.emplace_back(tick, tick);
        spans.back().second = std::min(tick + 1, end_ - 1);
    }
}

Chart TimePlot::chart() const {
    Chart chart{.title = title_.empty() ? "Units over time" : title_ + " over time",
                .x_label = "Time (seconds)",
                .x_from = seconds_of(first_),
                .x_to = seconds_of(std::max(end_, first_ + 1) - 1),
                .bands_label = "Buffs"};
    std::vector<const Followed*> drawn;
    for (const auto& [id, unit] : followed_) {
        if (!unit.lives.empty()) {
            drawn.push_back(&unit);
        } else if (!options_.units.empty()) {
            log::warning(fmt::format("--plot-unit {}: the run has no such unit, other than scenery", id));
        }
    }
    const std::size_t candidates = drawn.size() + not_followed_;
    if (candidates > Chart::most_series) {
        std::ranges::stable_sort(drawn, std::greater(), &Followed::change);
        drawn.resize(std::min(drawn.size(), Chart::most_series));
        chart.notes.push_back(fmt::format("These are {} of {} units. Choose others with --plot-unit.",
                                          drawn.size(), candidates));
    }
    for (const Followed* unit : drawn) {
        for (const auto& [buff, spans] : unit->buffs) {
            Chart::Band& band = chart.bands.emplace_back(
                Chart::Band{fmt::format("{}: {}", unit->name, buff), chart.series.size(), {}});
            for (const auto& [from, until] : spans)
                band.spans.emplace_back(seconds_of(from), seconds_of(until));
        }
        chart.series.push_back(unit->name);
    }
    if (chart.bands.size() > most_bands) {
        chart.notes.push_back(counted(chart.bands.size() - most_bands, "more buff") +
                              " not drawn; --csv has all.");
        chart.bands.resize(most_bands);
    }
    add_panels(chart, options_, [&](std::size_t series, std::size_t quantity) {
        std::vector<Chart::Line> lines;
        for (const auto& life : drawn.at(series)->lives) lines.push_back(life.at(quantity).points());
        return lines;
    });
    return chart;
}

}  // namespace aurasim

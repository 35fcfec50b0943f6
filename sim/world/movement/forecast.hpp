#pragma once

#include <cmath>

#include "sim/base/index_filter.hpp"
#include "sim/world/grid/cells.hpp"
#include "sim/world/units/walks.hpp"

namespace aurasim {

/// Works out how long a walker can sleep: the number of moves for which its speed surely stays the same. Each
/// method adds one thing that could end the sleep.
///
/// This is floating point, which the world otherwise avoids. It only decides when a walker is next looked at,
/// never what is found then. It errs towards waking early by far more than any rounding, so no result depends
/// on it.
class Forecast {
public:
    /// Wake when it leaves its cell of the live grid. Until then it meets no aura that is not listed there.
    void until_leaving_cell(Point at, Path::Velocity velocity) {
        until_cell_edge(at.x, velocity.x);
        until_cell_edge(at.y, velocity.y);
    }

    /// Wake when it crosses the edge of an aura. `velocity` is the walker's minus the provider's.
    void until_crossing_circle(Point at, Point centre, Path::Velocity velocity, Distance radius,
                               bool inside) {
        // Solve |offset + t x velocity| = edge for t, with the edge moved towards the walker by the margin.
        const double side = choose(one_if(inside), -1.0, 1.0);
        const double edge = static_cast<double>(radius) + side * margin;
        const double across = static_cast<double>(at.x) - centre.x;
        const double along = static_cast<double>(at.y) - centre.y;
        const double excess = across * across + along * along - edge * edge;
        const double speed_squared = velocity.x * velocity.x + velocity.y * velocity.y;
        const double outwards = across * velocity.x + along * velocity.y;
        const double discriminant = outwards * outwards - speed_squared * excess;
        const bool is_on_the_edge = edge <= 0 || excess * side <= 0;
        if (is_on_the_edge) return at_most(0);
        if (speed_squared == 0) return;
        const double crossing = (-side * std::sqrt(std::abs(discriminant)) - outwards) / speed_squared;
        const unsigned will_cross = one_if(inside) | (one_if(outwards < 0) & one_if(discriminant >= 0));
        at_most(choose(will_cross, crossing, moves_));
    }

    /// Wake when a crowd of providers could first reach it, if they and it headed straight for each other.
    void until_meeting_crowd(Path::Velocity velocity, double crowd_speed, std::int64_t nearest_squared,
                             Distance radius) {
        const double gap =
            std::sqrt(static_cast<double>(nearest_squared)) - static_cast<double>(radius) - margin;
        const double closing = std::sqrt(velocity.x * velocity.x + velocity.y * velocity.y) + crowd_speed;
        if (gap <= 0) return at_most(0);
        if (closing > 0) at_most(gap / closing);
    }

    /// Wake for the step that covers the last of the way. `left` is in billionths.
    void until_arrival(std::int64_t left, Amount step) {
        if (step) at_most(static_cast<double>(left - step.raw()) / static_cast<double>(step.raw()));
    }

    void until_tick(Tick tick) { latest_ = std::min(latest_, tick); }

    [[nodiscard]] Tick wakeup_tick(Tick now) const {
        return std::min(latest_, now + 1 + static_cast<Tick>(std::max(moves_ * 0.9999, 0.0)));
    }

private:
    /// In thousandths of a game unit. A position is rounded by at most one.
    static constexpr double margin = 8;

    void at_most(double moves) { moves_ = std::min(moves_, moves); }

    void until_cell_edge(std::int32_t coordinate, double velocity) {
        if (velocity == 0) return;
        constexpr Distance last_in_cell = (Distance{1} << grid::shift(grid::live_level)) - 1;
        const Distance within_cell = (coordinate + grid::offset) & last_in_cell;
        const Distance to_edge = choose(one_if(velocity > 0), last_in_cell - within_cell, within_cell);
        at_most((static_cast<double>(to_edge) - margin) / std::abs(velocity));
    }

    double moves_ = wakeup::tick_mask - 1;
    Tick latest_ = never;
};

}  // namespace aurasim

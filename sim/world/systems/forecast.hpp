#pragma once

#include <cmath>

#include "sim/world/store/walks.hpp"
#include "sim/world/systems/picked.hpp"

namespace aurasim {

/// For how many more moves a walker's surroundings surely stay as they are.
///
/// This is the only floating point in the world. It decides when a walker is next looked at and never what
/// is found, and it errs towards too soon by far more than any rounding, so results do not depend on it.
class Forecast {
public:
    /// Within its grid cell, a walker meets no aura that is not already listed there.
    void stay_in_cell(Point at, Path::Velocity velocity) {
        stay_between_edges(at.x, velocity.x);
        stay_between_edges(at.y, velocity.y);
    }

    /// `velocity` is the walker's less the provider's.
    void stay_on_this_side(Point at, Point provider, Path::Velocity velocity, Distance reach, bool inside) {
        const double across = static_cast<double>(at.x) - provider.x;
        const double along = static_cast<double>(at.y) - provider.y;
        const double side = 1 - 2 * static_cast<double>(one_if(inside));
        const double radius = static_cast<double>(reach) + side * margin;
        const double excess = across * across + along * along - radius * radius;
        const double speed_squared = velocity.x * velocity.x + velocity.y * velocity.y;
        const double outwards = across * velocity.x + along * velocity.y;
        const double discriminant = outwards * outwards - speed_squared * excess;
        if (radius <= 0 || excess * side <= 0) return at_most(0);
        if (speed_squared == 0) return;

        // Chosen by index, since a branch here is a coin toss.
        const double crossing = (-side * std::sqrt(std::abs(discriminant)) - outwards) / speed_squared;
        at_most(std::array{moves_,
                           crossing}[one_if(inside) | (one_if(outwards < 0) & one_if(discriminant >= 0))]);
    }

    /// The step that covers what is `left` is the arrival.
    void stop_short_of(std::int64_t left, Amount step) {
        if (step) at_most(static_cast<double>(left - step.raw()) / static_cast<double>(step.raw()));
    }

    void no_later_than(Tick tick) { latest_ = std::min(latest_, tick); }

    /// The first tick that starts after more moves than are sure.
    [[nodiscard]] Tick next_look(Tick now) const {
        return std::min(latest_, now + 1 + static_cast<Tick>(std::max(moves_ * 0.9999, 0.0)));
    }

private:
    /// Thousandths of a game unit; a position is rounded by at most one each way.
    static constexpr double margin = 8;

    void at_most(double moves) { moves_ = std::min(moves_, moves); }

    void stay_between_edges(std::int32_t coordinate, double velocity) {
        if (velocity == 0) return;
        constexpr Distance width = Distance{1} << grid::shift(grid::live_level);
        // The way to the far edge is the way to the near one with its bits flipped, which takes no branch.
        const Distance to_edge = ((coordinate + grid::offset) ^ -Distance{velocity > 0}) & (width - 1);
        at_most((static_cast<double>(to_edge) - margin) / std::abs(velocity));
    }

    double moves_ = appointment::furthest - 1;
    Tick latest_ = never;
};

}  // namespace aurasim

#pragma once

#include <cmath>

#include "sim/world/store/grid.hpp"
#include "sim/world/store/path.hpp"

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
        const double radius = static_cast<double>(reach) + (inside ? -margin : margin);
        const double excess = across * across + along * along - radius * radius;
        if (radius <= 0 || (inside ? excess >= 0 : excess <= 0)) return at_most(0);

        const double speed_squared = velocity.x * velocity.x + velocity.y * velocity.y;
        const double outwards = across * velocity.x + along * velocity.y;
        const double discriminant = outwards * outwards - speed_squared * excess;
        if (speed_squared == 0 || (!inside && (outwards >= 0 || discriminant < 0))) return;
        at_most(((inside ? 1 : -1) * std::sqrt(discriminant) - outwards) / speed_squared);
    }

    void at_most(double moves) { moves_ = std::min(moves_, moves); }

    /// The first tick that starts after more moves than are sure.
    [[nodiscard]] Tick appointment(Tick now) const {
        return now + 1 + static_cast<Tick>(std::max(moves_ * 0.9999, 0.0));
    }

private:
    /// Thousandths of a game unit; a position is rounded by at most one each way.
    static constexpr double margin = 8;

    void stay_between_edges(std::int32_t coordinate, double velocity) {
        if (velocity == 0) return;
        constexpr Distance width = Distance{1} << grid::finest_shift;
        const Distance into_cell = (coordinate + grid::offset) % width;
        at_most((static_cast<double>(velocity > 0 ? width - into_cell : into_cell) - margin) /
                std::abs(velocity));
    }

    double moves_ = 10'000;
};

}  // namespace aurasim

#pragma once

#include "sim/base/geometry.hpp"

namespace aurasim {

/// The straight line of a move order. A position comes from the origin and the distance travelled, so errors
/// never add up.
class Path {
public:
    Path() = default;
    Path(Point origin, Point goal) : origin_(origin), goal_(goal) {
        const Wide squared = Wide{distance_squared(origin, goal)} * amount_per_distance * amount_per_distance;
        if (squared == 0) return;
        length_ = floor_sqrt(squared - 1) + 1;
        across_ = share_of_length(Distance{goal.x} - origin.x);
        along_ = share_of_length(Distance{goal.y} - origin.y);
    }

    [[nodiscard]] Point origin() const { return origin_; }
    [[nodiscard]] Point goal() const { return goal_; }

    /// The length, rounded up.
    [[nodiscard]] Amount length() const { return Amount::from_raw_within_limit(length_); }

    /// The position after `travelled`, which must be less than the length.
    [[nodiscard]] Point at(Amount travelled) const {
        const auto moved = [&](std::int64_t direction) {
            return static_cast<std::int32_t>((Wide{direction} * travelled.raw() + unit / 2) >> fraction_bits);
        };
        return {origin_.x + moved(across_), origin_.y + moved(along_)};
    }

    /// In thousandths of a game unit for each `step`. It is only for forecasts: no result depends on it.
    struct Velocity {
        double x = 0;
        double y = 0;
    };
    [[nodiscard]] Velocity velocity(Amount step) const {
        const double scale = static_cast<double>(step.raw()) / static_cast<double>(unit);
        return {static_cast<double>(across_) * scale, static_cast<double>(along_) * scale};
    }

private:
    // The direction is a binary fraction, so that a position takes two products and no division.
    static constexpr int fraction_bits = 80;
    static constexpr Wide unit = Wide{1} << fraction_bits;

    /// `part / length`, as a binary fraction that is rounded towards zero.
    [[nodiscard]] std::int64_t share_of_length(Distance part) const {
        // A signed division would branch on the sign, which is random.
        __extension__ using Unsigned = unsigned __int128;
        const auto share = static_cast<std::int64_t>(static_cast<Unsigned>(std::abs(part) * unit) /
                                                     static_cast<std::uint64_t>(length_));
        return share * (part < 0 ? -1 : 1);
    }

    Point origin_;
    Point goal_;
    std::int64_t length_ = 0;
    std::int64_t across_ = 0;
    std::int64_t along_ = 0;
};

}  // namespace aurasim

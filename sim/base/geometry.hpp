#pragma once

#include <cstdint>

#include "sim/base/amount.hpp"

namespace aurasim {

/// Thousandths of a game unit. Decimal, so that a unit placed exactly at an aura's edge is in range.
using Distance = std::int64_t;

inline constexpr Distance game_unit = 1000;
inline constexpr Distance coordinate_limit = limits::coordinate * game_unit;

/// Longer than the world's diagonal: a greater radius reaches nothing more.
inline constexpr Distance widest_radius = 3 * coordinate_limit;

inline constexpr std::int64_t amount_per_distance = Amount::scale / game_unit;

constexpr Distance to_distance(Amount amount) {
    // As divide_rounded(), without its slow 128-bit division.
    constexpr std::int64_t half = amount_per_distance / 2;
    return (amount.raw() + (amount < zero ? -half : half)) / amount_per_distance;
}

constexpr Amount to_amount(Distance distance) {
    return Amount::from_raw(Wide{distance} * amount_per_distance);
}

/// A place in the world, in thousandths of a game unit.
struct Point {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// Empty outside the world.
    static constexpr std::optional<Point> at(Amount x, Amount y) {
        constexpr std::int64_t edge = Amount::whole(limits::coordinate).raw();
        if (x.magnitude() > edge || y.magnitude() > edge) return std::nullopt;
        return Point{static_cast<std::int32_t>(to_distance(x)), static_cast<std::int32_t>(to_distance(y))};
    }

    [[nodiscard]] constexpr bool in_world() const {
        return x >= -coordinate_limit && x <= coordinate_limit && y >= -coordinate_limit &&
               y <= coordinate_limit;
    }

    constexpr bool operator==(const Point&) const = default;
};

/// Exact for any two points in the world.
constexpr std::int64_t distance_squared(Point from, Point to) {
    const Distance across = Distance{to.x} - from.x;
    const Distance along = Distance{to.y} - from.y;
    return across * across + along * along;
}

/// The greatest distance_squared() that is within `radius`; negative when nothing is.
constexpr std::int64_t radius_squared(Amount radius) {
    if (radius < zero) return -1;
    const Wide raw = std::min(radius, to_amount(widest_radius)).raw();
    return static_cast<std::int64_t>(raw * raw / (Wide{amount_per_distance} * amount_per_distance));
}

}  // namespace aurasim

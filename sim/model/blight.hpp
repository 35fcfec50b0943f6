#pragma once

#include "sim/base/geometry.hpp"

/// Blight is a flag on the points of a square lattice. A unit reads the point nearest to it.
namespace aurasim::blight {

inline constexpr Distance spacing = 128 * game_unit;

/// The number of the last point at or before a coordinate.
constexpr std::int32_t point_before(Distance coordinate) {
    return static_cast<std::int32_t>(coordinate / spacing - (coordinate % spacing < 0 ? 1 : 0));
}

/// The number of the nearest point. Halves round up.
constexpr std::int32_t nearest_point(Distance coordinate) {
    return point_before(coordinate + spacing / 2);
}

}  // namespace aurasim::blight

#pragma once

#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/geometry.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// What aurasim needs of war3map.w3e.
struct Terrain {
    Point south_west, north_east;
    std::vector<Point> blighted;  ///< West to east, then south to north.
};

/// Throws InputError.
Terrain read_terrain(const SourceFile& file, Warnings& warnings);

}  // namespace aurasim

#pragma once

#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/geometry.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// The blighted points of war3map.w3e, west to east, then south to north. Throws InputError.
std::vector<Point> read_blighted_points(const SourceFile& file, Warnings& warnings);

}  // namespace aurasim

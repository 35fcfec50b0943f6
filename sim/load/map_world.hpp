#pragma once

#include "sim/formats/map/info.hpp"
#include "sim/load/game.hpp"

namespace aurasim {

/// Alliances, blight, units and scenery, as commands that a world with these rules accepts. Units take ids
/// from 1 in file order, then scenery. Throws InputError.
MapWorld read_map_world(const Source& map, const MapInfo& info, const Ruleset& rules, Warnings& warnings);

}  // namespace aurasim

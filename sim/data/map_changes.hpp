#pragma once

#include "sim/data/game_data.hpp"
#include "sim/formats/map/trigger_strings.hpp"

namespace aurasim {

/// Applies a map's object files (war3map.w3a and its kin, then their skin files) to `data`, reading field
/// ids by the metadata tables in `stack`. `stem` is "war3map" or "war3campaign". Throws InputError.
void apply_map_changes(GameData& data, const Source& map, std::string_view stem, DataStack& stack,
                       const TriggerStrings& strings, Warnings& warnings);

}  // namespace aurasim

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/formats/source.hpp"

namespace aurasim {

/// What aurasim needs of war3map.w3i.
struct MapInfo {
    int version = 0;
    std::string name;
    int players = 12;                  ///< 12 or 24, which also places the neutral slots.
    std::string data_set;              ///< Such as "Custom_V1"; empty for the root files.
    std::vector<std::uint32_t> teams;  ///< For each allied force, a bit for each slot that is in use.

    [[nodiscard]] bool suggests_skins() const { return version >= 31; }
};

/// Throws InputError.
MapInfo read_map_info(const SourceFile& file);

}  // namespace aurasim

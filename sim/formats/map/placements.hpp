#pragma once

#include <optional>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/base/geometry.hpp"
#include "sim/base/rawcode.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// A record of war3mapUnits.doo: a unit, an item, a start location or a random placeholder.
struct PlacedUnit {
    struct Skill {
        Rawcode ability;
        int rank = 0;  ///< 0 when not learned.
        bool autocasts = false;
    };

    Rawcode type;
    std::optional<Point> at;  ///< Empty if it lies outside the world.
    int owner = 0;
    int life_percent = -1;  ///< Negative for the default.
    int mana = -1;          ///< Negative for the default.
    int level = 1;
    bool has_attributes = false;  ///< Strength, agility or intelligence was set by hand.
    std::vector<Rawcode> items;
    std::vector<Skill> skills;
};

/// A record of war3map.doo: a doodad or a destructable.
struct PlacedScenery {
    Rawcode type;
    std::optional<Point> at;  ///< Empty if it lies outside the world.
};

/// Whether either file has the layout of patch 3.0, which is known only for simple records.
bool has_patch_3_layout(const SourceFile& file);

/// Patch 1.32 added a skin id to both files without changing their versions, so the layout that
/// `likely_skins` suggests is tried first, then the other. Both throw InputError.
std::vector<PlacedUnit> read_placed_units(const SourceFile& file, bool likely_skins, Warnings& warnings);
std::vector<PlacedScenery> read_placed_scenery(const SourceFile& file, bool likely_skins, Warnings& warnings);

}  // namespace aurasim

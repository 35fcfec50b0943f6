#include "sim/formats/map/placements.hpp"

#include <fmt/format.h>

#include "sim/formats/map/byte_reader.hpp"

namespace aurasim {
namespace {

/// The version of patch 3.0. Its layout comes from published descriptions, which cover only simple records.
constexpr int patch_3_placements = 13;

struct Layout {
    int version = 0;
    int subversion = 0;
    bool skins = false;

    [[nodiscard]] bool is_patch_3() const { return version == patch_3_placements; }
};

Layout read_header(ByteReader& reader, bool skins) {
    reader.expect_signature("W3do");
    const int version = reader.version(6, 8, patch_3_placements);
    return {version, reader.version(7, 11), skins || version == patch_3_placements};
}

/// The fields that both kinds of record start with.
PlacedScenery read_place(ByteReader& reader, const Layout& layout) {
    const Rawcode type = reader.id();
    reader.skip(4);  // Variation
    const auto x = Amount::from_double(reader.f32());
    const auto y = Amount::from_double(reader.f32());
    const auto at = x && y ? Point::at(*x, *y) : std::nullopt;
    reader.skip(layout.skins ? 24 : 20);      // Height, facing, scale, skin
    if (layout.is_patch_3()) reader.skip(4);  // Group
    return {type, at};
}

/// What patch 3.0 adds to the end of both kinds of record.
void skip_tilt_and_lights(ByteReader& reader) {
    reader.skip(8);
    if (reader.i32() != 0) reader.fail("a placement has lights, whose layout is not known");
}

void skip_drops(ByteReader& reader) {
    for (std::size_t left = reader.count(4, "drop sets"); left > 0; --left) reader.skip_list(8, "drops");
}

void skip_random_choice(ByteReader& reader) {
    switch (const int mode = reader.i32()) {
        case -1: return;
        case 0: return reader.skip(4);
        case 1: return reader.skip(8);
        case 2: return reader.skip_list(8, "random choices");
        default: reader.fail(fmt::format("corrupt: unknown random mode {}", mode));
    }
}

PlacedUnit read_unit(ByteReader& reader, const Layout& layout) {
    const PlacedScenery place = read_place(reader, layout);
    PlacedUnit unit;
    unit.type = place.type;
    unit.at = place.at;
    reader.skip(1);  // Flags
    unit.owner = reader.u16();
    reader.skip(4);  // The owner's flags, and two unknown bytes
    unit.life_percent = reader.i32();
    unit.mana = reader.i32();
    if (layout.subversion >= 11) reader.skip(4);  // Item table
    skip_drops(reader);
    reader.skip(8);  // Gold, acquisition range
    unit.level = reader.i32();
    if (layout.subversion >= 10) {
        unit.has_attributes = reader.bytes(12).find_first_not_of('\0') != std::string_view::npos;
    }
    for (std::size_t left = reader.count(8, "items"); left > 0; --left) {
        reader.skip(4);  // Slot
        unit.items.push_back(reader.id());
    }
    for (std::size_t left = reader.count(12, "abilities"); left > 0; --left) {
        const Rawcode ability = reader.id();
        const bool autocasts = reader.i32() != 0;
        unit.skills.push_back({ability, reader.i32(), autocasts});
    }
    skip_random_choice(reader);
    if (layout.subversion >= 9) reader.skip(12);  // Colour, waygate, creation number
    if (layout.is_patch_3()) skip_tilt_and_lights(reader);
    return unit;
}

std::vector<PlacedUnit> read_units(ByteReader& reader, bool skins) {
    const Layout layout = read_header(reader, skins);
    std::vector<PlacedUnit> units;
    for (std::size_t left = reader.count(79, "units"); left > 0; --left) {
        units.push_back(read_unit(reader, layout));
    }
    if (layout.is_patch_3()) reader.expect_end();
    return units;
}

std::vector<PlacedScenery> read_scenery(ByteReader& reader, bool skins) {
    const Layout layout = read_header(reader, skins);
    std::vector<PlacedScenery> scenery;
    for (std::size_t left = reader.count(41, "doodads"); left > 0; --left) {
        scenery.push_back(read_place(reader, layout));
        reader.skip(layout.version >= 7 ? 2 : 1);  // Flags, life
        if (layout.version >= 8) {
            reader.skip(4);  // Item table
            skip_drops(reader);
        }
        reader.skip(layout.is_patch_3() ? 8 : 4);  // An unknown number, creation number
        if (layout.is_patch_3()) skip_tilt_and_lights(reader);
    }
    if (reader.left() > 0) {
        reader.skip(4);
        reader.skip_list(16, "terrain doodads");
    }
    if (layout.is_patch_3()) reader.expect_end();
    return scenery;
}

/// A file may parse under the wrong layout by luck, but then some of its bytes are left unread.
template <class Read>
auto read_either_layout(const SourceFile& file, bool likely_skins, Warnings& warnings, Read read) {
    const auto fits_exactly = [&](bool skins) {
        try {
            ByteReader trial(file);
            read(trial, skins);
            return trial.left() < 4;
        } catch (const InputError&) {
            return false;
        }
    };
    bool skins = likely_skins;
    if (!fits_exactly(skins) && fits_exactly(!skins)) skins = !skins;
    ByteReader reader(file);
    auto records = read(reader, skins);
    reader.warn_of_leftovers(warnings);
    return records;
}

}  // namespace

bool has_patch_3_layout(const SourceFile& file) {
    ByteReader reader(file);
    return reader.left() >= 8 && reader.bytes(4) == "W3do" && reader.i32() == patch_3_placements;
}

std::vector<PlacedUnit> read_placed_units(const SourceFile& file, bool likely_skins, Warnings& warnings) {
    return read_either_layout(file, likely_skins, warnings, read_units);
}

std::vector<PlacedScenery> read_placed_scenery(const SourceFile& file, bool likely_skins,
                                               Warnings& warnings) {
    return read_either_layout(file, likely_skins, warnings, read_scenery);
}

}  // namespace aurasim

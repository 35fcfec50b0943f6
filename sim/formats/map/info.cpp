#include "sim/formats/map/info.hpp"

#include "sim/formats/map/byte_reader.hpp"

namespace aurasim {
namespace {

constexpr int first_editor_with_24_players = 6060;
/// The version of patch 3.0. Its layout comes from published descriptions.
constexpr int patch_3_info = 39;
constexpr std::uint32_t melee_flag = 0x4;
constexpr std::uint32_t custom_forces_flag = 0x40;
constexpr std::uint32_t allied_flag = 0x1;

std::string data_set_folder(int data_set, bool melee, bool reign_of_chaos) {
    if (data_set == 1 || (data_set != 2 && !melee)) return reign_of_chaos ? "Custom_V0" : "Custom_V1";
    return reign_of_chaos ? "Melee_V0" : "";
}

/// Returns a bit for each slot in use.
std::uint32_t read_players(ByteReader& reader, const MapInfo& info) {
    std::uint32_t slots = 0;
    for (std::size_t left = reader.count(33, "players"); left > 0; --left) {
        const std::int32_t slot = reader.i32();
        if (slot >= 0 && slot < info.players) slots |= 1U << static_cast<unsigned>(slot);
        reader.skip(info.version >= patch_3_info ? 16 : 12);  // Controller, race, interface skin, flags
        reader.text();
        reader.skip(info.version >= 31 ? 24 : 16);  // Start position and its priorities
    }
    return slots;
}

}  // namespace

MapInfo read_map_info(const SourceFile& file) {
    ByteReader reader(file);
    MapInfo info;
    const int version = info.version = reader.version(18, 33, patch_3_info);
    reader.skip(4);  // Save count
    info.players = reader.i32() >= first_editor_with_24_players ? 24 : 12;
    if (version >= 27) reader.skip(16);  // Game version
    info.name = reader.text();
    reader.skip_texts(3);  // Author, description, suggested players
    reader.skip(56);       // Camera bounds, margins, size
    const std::uint32_t flags = reader.u32();
    reader.skip(5);  // Tileset, loading screen number
    if (version >= patch_3_info) reader.skip(4);
    reader.skip_texts(version >= 23 ? 4 : 3);  // Loading screen
    // Below version 23 this field is a loading screen's number, and only the melee flag picks the data set.
    const int data_set_field = reader.i32();
    const int data_set = version >= 23 ? data_set_field : 0;
    reader.skip_texts(version >= 23 ? 4 : 3);  // Prologue
    if (version >= 23) {
        reader.skip(version >= 25 ? 24 : 20);          // Fog, weather
        if (version >= patch_3_info) reader.skip(24);  // More fog
        reader.text();                                 // Sound environment
        reader.skip(5);                                // Light, water colour
    }
    if (version >= 28) reader.skip(4);  // Script language
    bool reign_of_chaos = false;
    if (version >= 31) {
        reader.skip(4);  // Graphics modes
        reign_of_chaos = reader.i32() == 0;
    }
    if (version >= 32) reader.skip(version >= 33 ? 12 : 8);  // Zoom
    if (version >= patch_3_info) reader.skip(40);            // Water
    info.data_set = data_set_folder(data_set, (flags & melee_flag) != 0, reign_of_chaos);

    const std::uint32_t slots = read_players(reader, info);
    for (std::size_t left = reader.count(9, "forces"); left > 0; --left) {
        const bool allied = (reader.u32() & allied_flag) != 0;
        const std::uint32_t members = reader.u32() & slots;
        reader.text();
        if (allied && (flags & custom_forces_flag) != 0) info.teams.push_back(members);
    }
    return info;  // Protectors cut off what follows the forces.
}

}  // namespace aurasim

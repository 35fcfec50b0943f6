#include "sim/formats/map/terrain.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/formats/map/byte_reader.hpp"

namespace aurasim {

Terrain read_terrain(const SourceFile& file, Warnings& warnings) {
    constexpr std::int64_t spacing = 128;
    constexpr std::size_t flags_offset = 4;

    ByteReader reader(file);
    reader.expect_signature("W3E!");
    const bool wide_flags = reader.version(11, 12) == 12;
    const std::size_t point_bytes = wide_flags ? 8 : 7;
    const unsigned blight_flag = wide_flags ? 0x80 : 0x20;
    reader.skip(5);  // Tileset
    reader.skip_list(4, "ground tiles");
    reader.skip_list(4, "cliff tiles");
    const std::int64_t width = reader.i32();
    const std::int64_t height = reader.i32();
    if (width < 0 || height < 0 ||
        std::max({width, height, width * height}) >
            static_cast<std::int64_t>(std::min(reader.left() / point_bytes, limits::map_records))) {
        reader.fail(
            fmt::format("cut short or corrupt: {} x {} points cannot fit in the {} bytes left, or are more "
                        "than the limit of {}",
                        width, height, reader.left(), limits::map_records));
    }
    const auto west = Amount::from_double(reader.f32());
    const auto south = Amount::from_double(reader.f32());
    const auto point_at = [&](std::int64_t column, std::int64_t row) {
        return Point::at(*west + Amount::whole(column * spacing), *south + Amount::whole(row * spacing));
    };
    if (!west || !south || !point_at(0, 0) || !point_at(width, height)) {
        reader.fail("corrupt: the terrain lies outside the world");
    }

    std::vector<Point> points;
    for (std::int64_t index = 0; index < width * height; ++index) {
        const auto flags = static_cast<std::uint8_t>(reader.bytes(point_bytes)[flags_offset]);
        if ((flags & blight_flag) != 0) points.push_back(*point_at(index % width, index / width));
    }
    if (reader.left() != 0) {
        warnings.add(fmt::format(
            "{}: ignoring {} at the end. If a tool has changed the file's line endings, its blight is wrong",
            file.name, counted(reader.left(), "stray byte")));
    }
    return {*point_at(0, 0),
            *point_at(std::max<std::int64_t>(width - 1, 0), std::max<std::int64_t>(height - 1, 0)),
            std::move(points)};
}

}  // namespace aurasim

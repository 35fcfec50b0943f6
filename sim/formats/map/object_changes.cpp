#include "sim/formats/map/object_changes.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/formats/map/byte_reader.hpp"

namespace aurasim {
namespace {

/// Empty for a protector's junk, which has an unknown kind and no value.
std::optional<ChangedObject::Change> read_change(ByteReader& reader, bool has_levels) {
    ChangedObject::Change change;
    change.field = reader.id();
    const int kind = reader.i32();
    if (has_levels) {
        change.level = reader.i32();
        reader.skip(4);  // The data pointer, which the metadata also gives
    }
    if (kind == 0) {
        change.value = std::to_string(reader.i32());
    } else if (kind == 3) {
        change.value = reader.text();
    } else if (kind == 1 || kind == 2) {
        change.value = fmt::format("{:.6f}", reader.f32());
    }
    reader.skip(4);  // A trailer that tools fill at will
    return kind >= 0 && kind <= 3 ? std::optional(std::move(change)) : std::nullopt;
}

}  // namespace

std::vector<ChangedObject> read_object_changes(const SourceFile& file, Levels levels, Warnings& warnings) {
    ByteReader reader(file);
    const int version = reader.version(1, 3);
    const bool has_sets = version == 3;
    const bool has_levels = levels == Levels::yes || (levels == Levels::from_version_2 && version >= 2);
    std::vector<ChangedObject> objects;
    std::size_t changes = 0;
    std::size_t junk = 0;
    for (const bool is_new : {false, true}) {
        for (std::size_t left = reader.count(12, "objects"); left > 0; --left) {
            ChangedObject& object = objects.emplace_back();
            object.base = reader.id();
            if (const Rawcode id = reader.id(); is_new) object.new_id = id;
            for (std::size_t sets = has_sets ? reader.count(8, "sets") : 1; sets > 0; --sets) {
                if (has_sets) reader.skip(4);  // Flag
                const std::size_t count = reader.count(12, "changes");
                changes += count;
                if (changes > limits::map_records) {
                    reader.fail(fmt::format("more than {} changes, the limit", limits::map_records));
                }
                for (std::size_t index = 0; index < count; ++index) {
                    if (auto change = read_change(reader, has_levels)) {
                        object.changes.push_back(std::move(*change));
                    } else {
                        ++junk;
                    }
                }
            }
        }
    }
    if (junk != 0) {
        warnings.add(fmt::format("{}: skipped {} of an unknown kind, such as protectors add", file.name,
                                 counted(junk, "change")));
    }
    reader.warn_of_leftovers(warnings);
    return objects;
}

}  // namespace aurasim

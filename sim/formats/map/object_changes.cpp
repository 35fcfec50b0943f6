#include "sim/formats/map/object_changes.hpp"

#include <fmt/format.h>

#include "sim/formats/map/byte_reader.hpp"

namespace aurasim {
namespace {

ChangedObject::Change read_change(ByteReader& reader, bool has_levels) {
    ChangedObject::Change change;
    change.field = reader.id();
    const int kind = reader.i32();
    if (kind < 0 || kind > 3) {
        reader.fail(fmt::format("corrupt: field {} has the unknown kind {}", change.field.text(), kind));
    }
    if (has_levels) {
        change.level = reader.i32();
        reader.skip(4);  // The data pointer, which the metadata also gives
    }
    if (kind == 0) {
        change.value = std::to_string(reader.i32());
    } else if (kind == 3) {
        change.value = reader.text();
    } else {
        change.value = fmt::format("{:.6f}", reader.f32());
    }
    reader.skip(4);  // A trailer that tools fill at will
    return change;
}

}  // namespace

std::vector<ChangedObject> read_object_changes(const SourceFile& file, bool has_levels, Warnings& warnings) {
    ByteReader reader(file);
    const bool has_sets = reader.version(1, 3) == 3;
    std::vector<ChangedObject> objects;
    std::size_t changes = 0;
    for (const bool is_new : {false, true}) {
        for (std::size_t left = reader.count(12, "objects"); left > 0; --left) {
            ChangedObject& object = objects.emplace_back();
            object.base = reader.id();
            if (const Rawcode id = reader.id(); is_new) object.new_id = id;
            for (std::size_t sets = has_sets ? reader.count(8, "sets") : 1; sets > 0; --sets) {
                if (has_sets) reader.skip(4);  // Flag
                const std::size_t count = reader.count(13, "changes");
                changes += count;
                if (changes > limits::map_records) {
                    reader.fail(fmt::format("more than {} changes, the limit", limits::map_records));
                }
                for (std::size_t index = 0; index < count; ++index) {
                    object.changes.push_back(read_change(reader, has_levels));
                }
            }
        }
    }
    reader.warn_of_leftovers(warnings);
    return objects;
}

}  // namespace aurasim

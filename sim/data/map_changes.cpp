#include "sim/data/map_changes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/data/ability_fields.hpp"
#include "sim/data/metadata.hpp"
#include "sim/formats/map/object_changes.hpp"

namespace aurasim {
namespace {

struct ObjectFile {
    std::string_view extension;
    ObjectKind kind;
    Levels levels;

    /// Empty for scenery, of which only the ids matter.
    [[nodiscard]] std::string_view metadata() const { return Metadata::path_for(kind); }
};

constexpr auto object_files = std::to_array<ObjectFile>({
    {"w3a", ObjectKind::ability, Levels::yes},
    {"w3u", ObjectKind::unit, Levels::no},
    {"w3t", ObjectKind::item, Levels::no},
    {"w3h", ObjectKind::buff, Levels::no},
    {"w3q", ObjectKind::upgrade, Levels::yes},
    {"w3b", ObjectKind::destructable, Levels::no},
    {"w3d", ObjectKind::doodad, Levels::from_version_2},
});

class ChangeApplier {
public:
    ChangeApplier(GameData& data, DataStack& stack, const TriggerStrings& strings, Warnings& warnings)
        : data_(data), stack_(stack), strings_(strings), warnings_(warnings) {}

    void apply(const ObjectFile& file_format, const SourceFile& file) {
        constexpr std::size_t bytes_with_no_objects = 12;
        if (file.bytes.size() < bytes_with_no_objects) {
            return warnings_.add(
                fmt::format("{}: the file is empty or a stub, so it changes nothing", file.name));
        }
        const std::vector<ChangedObject> objects = read_object_changes(file, file_format.levels, warnings_);
        std::vector<std::string> skipped;
        for (const ChangedObject& object : objects) {
            // Reign of Chaos keeps its items in the units' file.
            ObjectFile format = file_format;
            if (format.kind == ObjectKind::unit && !data_.has(format.kind, object.base) &&
                data_.has(ObjectKind::item, object.base)) {
                format.kind = ObjectKind::item;
            }
            const Rawcode id = object.new_id ? object.new_id : object.base;
            if (object.new_id && !format.metadata().empty() && made_.contains({format.kind, object.base})) {
                data_.note_oddity(
                    {Oddity::custom_base, format.kind, id, file.name,
                     fmt::format("it is based on {}, which is custom too", object.base.text())});
            }
            if (object.new_id && !data_.has(format.kind, id)) made_.emplace(format.kind, id);
            if (!create(format, object)) {
                skipped.push_back(id.text());
                continue;
            }
            if (format.metadata().empty() || object.changes.empty()) continue;
            const Metadata& fields = metadata(format, file);
            note_odd_fields(fields, format.kind, id, object, file);
            for (const ChangedObject::Change& change : object.changes) {
                const std::string column = fields.column(change.field, change.level);
                if (column.empty()) continue;
                std::string value(strings_.resolve(change.value));
                if (fields.is_list_item(change.field) && value.find(',') != std::string::npos &&
                    !value.starts_with('"')) {
                    value.insert(0, 1, '"');
                }
                count_change(value, file);
                data_.change(format.kind, id, column, std::move(value), file.name);
            }
        }
        if (skipped.empty()) return;
        const ObjectKind kind = file_format.kind;
        if ((kind == ObjectKind::item || kind == ObjectKind::upgrade) && data_.file(kind).empty()) {
            throw InputError(
                fmt::format("{}: its objects build on Units/{}, which the data lacks. Pass the game's full "
                            "data with --data",
                            file.name, kind == ObjectKind::item ? "ItemData.slk" : "UpgradeData.slk"));
        }
        const std::size_t count = skipped.size();
        skipped.resize(std::min<std::size_t>(count, 5));
        warnings_.add(fmt::format("{}: skipped {} with no row or base in the data: {}{}", file.name,
                                  counted(count, "object"), fmt::join(skipped, ", "),
                                  count > skipped.size() ? ", ..." : ""));
    }

private:
    using Oddity = GameData::Oddity::Sort;

    void note_odd_fields(const Metadata& fields, ObjectKind kind, Rawcode id, const ChangedObject& object,
                         const SourceFile& file) {
        std::set<Rawcode> seen;
        for (const ChangedObject::Change& change : object.changes) {
            if (!seen.insert(change.field).second) continue;
            if (!fields.has(change.field))
                data_.note_oddity(
                    {Oddity::unknown_field, kind, id, file.name,
                     fmt::format("the field {} is unknown, so its value is dropped", change.field.text())});
            const std::vector<Rawcode> owners =
                kind == ObjectKind::ability ? fields.owners(change.field) : std::vector<Rawcode>();
            const auto is_kin = [&](Rawcode owner) {
                return owner == object.base || code_of(data_, owner) == code_of(data_, id);
            };
            if (owners.empty() || std::ranges::any_of(owners, is_kin)) continue;
            data_.note_oddity({Oddity::foreign_field, kind, id, file.name,
                               fmt::format("the field {} is one of {}, and here sets {} to {}",
                                           change.field.text(), owners.front().text(),
                                           fields.column(change.field, change.level), quote(change.value))});
        }
    }

    /// A change can name a long text in a few bytes, so the limits on files do not bound what is kept.
    void count_change(const std::string& value, const SourceFile& file) {
        constexpr std::size_t bytes_a_change = 64;
        changed_bytes_ += bytes_a_change + value.size();
        if (changed_bytes_ > limits::data_file_bytes) {
            throw InputError(
                fmt::format("{}: with this file the changes to objects are larger than {} MiB, the limit",
                            file.name, limits::data_file_bytes / limits::mebibyte));
        }
    }

    /// False if there is nothing to change or to copy.
    bool create(const ObjectFile& format, const ChangedObject& object) {
        const bool needs_no_row =
            format.metadata().empty() || (format.kind == ObjectKind::buff && data_.has_section(object.base));
        const bool has_base = needs_no_row || data_.has(format.kind, object.base);
        if (!object.new_id) return has_base;
        if (has_base) data_.derive(format.kind, object.new_id, object.base);
        return data_.has(format.kind, object.new_id);
    }

    const Metadata& metadata(const ObjectFile& format, const SourceFile& needed_by) {
        if (const auto loaded = metadata_.find(format.metadata()); loaded != metadata_.end()) {
            return loaded->second;
        }
        auto file = stack_.read(lower(format.metadata()));
        if (!file) {
            throw InputError(
                fmt::format("{}: these changes cannot be read without the metadata table {}, which the data "
                            "lacks. Extract it from the game, and pass its folder with --data",
                            needed_by.name, format.metadata()));
        }
        return metadata_
            .emplace(format.metadata(), Table(std::move(file->name), std::move(file->bytes), warnings_))
            .first->second;
    }

    GameData& data_;
    DataStack& stack_;
    const TriggerStrings& strings_;
    Warnings& warnings_;
    std::map<std::string_view, Metadata> metadata_;
    std::size_t changed_bytes_ = 0;
    std::set<std::pair<ObjectKind, Rawcode>> made_;
};

}  // namespace

void apply_map_changes(GameData& data, const Source& map, std::string_view stem, DataStack& stack,
                       const TriggerStrings& strings, Warnings& warnings) {
    ChangeApplier applier(data, stack, strings, warnings);
    for (const std::string_view skin : {"", "skin"}) {
        for (const ObjectFile& format : object_files) {
            const auto file = map.read(fmt::format("{}{}.{}", stem, skin, format.extension));
            try {
                if (file) applier.apply(format, *file);
            } catch (const InputError& error) {
                // The map's world does not depend on its types of scenery.
                if (!format.metadata().empty()) throw;
                warnings.add(fmt::format("{}; its new types of scenery are left out", error.what()));
            }
        }
    }
}

}  // namespace aurasim

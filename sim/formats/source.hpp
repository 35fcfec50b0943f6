#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/error.hpp"

namespace aurasim {

struct SourceFile {
    std::string name;  ///< Where it came from, for messages.
    std::string bytes;
};

/// A tree of game files. Paths are lower case with `/`, and match names of any case. A source caches
/// what it has looked up, so only one thread may use it at a time.
class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// Empty if there is no such file. Throws InputError if there is one and it cannot be read.
    [[nodiscard]] virtual std::optional<SourceFile> read(const std::string& path) const = 0;

    [[nodiscard]] virtual bool has(const std::string& path) const = 0;

    /// The lower-case names of the files in a folder, and of the folders in it, as far as the source can
    /// tell.
    [[nodiscard]] virtual std::vector<std::string> list(const std::string& folder) const = 0;
    [[nodiscard]] virtual std::vector<std::string> list_folders(const std::string& folder) const = 0;

    /// For when a campaign lists none of its maps: made-up names for the archives that lie in this source.
    [[nodiscard]] virtual std::vector<std::string> list_unnamed_archives() const { return {}; }

    /// Opens an archive that lies in this source, such as a campaign's map. Null if there is none by that
    /// name.
    [[nodiscard]] virtual std::unique_ptr<Source> open_inner(const std::string& path,
                                                             Warnings& warnings) const = 0;
};

/// Files in memory, keyed by path. `name` prefixes them in messages.
std::unique_ptr<Source> open_memory(std::string name, const std::map<std::string, std::string>& files);

/// A folder on disk. With `mounted_at`, the folder stands for that subfolder of the tree.
std::unique_ptr<Source> open_folder(const std::filesystem::path& root, std::string mounted_at = {});

/// A folder or an archive, whichever the path is.
std::unique_ptr<Source> open_path(const std::filesystem::path& path, Warnings& warnings);

/// Sorted, so that no result depends on the file system's order. Empty if the path is no folder.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// The entry of `folder` with that name in any letter case.
std::optional<std::filesystem::path> find_entry(const std::filesystem::path& folder, std::string_view name);

}  // namespace aurasim

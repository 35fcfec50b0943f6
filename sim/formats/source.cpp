#include "sim/formats/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

/// Sorted, so that no result depends on the file system's order.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    if (!fs::is_directory(folder, error)) return entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    if (error) {
        throw InputError(fmt::format("{}: cannot list the folder: {}", folder.string(), error.message()));
    }
    std::ranges::sort(entries);
    return entries;
}

class MemorySource final : public Source {
public:
    MemorySource(std::string name, const std::map<std::string, std::string>& files) {
        for (const auto& [path, bytes] : files) {
            files_[lower(path)] = {fmt::format("{}:{}", name, path), bytes};
        }
    }

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        const auto found = files_.find(path);
        return found == files_.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        std::vector<std::string> names;
        for (const auto& [path, file] : files_) {
            if (fs::path(path).parent_path() == folder) names.push_back(fs::path(path).filename());
        }
        return names;
    }

    [[nodiscard]] bool has(const std::string& path) const override { return files_.contains(path); }

    [[nodiscard]] std::vector<std::string> list_folders(const std::string& folder) const override {
        const std::string prefix = folder.empty() ? "" : folder + '/';
        std::set<std::string> names;
        for (const auto& [path, file] : files_) {
            const std::size_t end = path.find('/', prefix.size());
            if (path.starts_with(prefix) && end != std::string::npos)
                names.insert(path.substr(prefix.size(), end - prefix.size()));
        }
        return {names.begin(), names.end()};
    }

    [[nodiscard]] std::unique_ptr<Source> open_inner(const std::string& path,
                                                     Warnings& warnings) const override {
        return has(path) ? open_archive(files_.at(path), warnings) : nullptr;
    }

private:
    std::map<std::string, SourceFile> files_;
};

class FolderSource final : public Source {
public:
    FolderSource(fs::path root, std::string mounted_at)
        : root_(std::move(root)), mounted_at_(std::move(mounted_at)) {}

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        const auto found = resolve(path);
        if (!found) return std::nullopt;
        return SourceFile{found->string(), read_file(*found, limits::data_file_bytes)};
    }

    [[nodiscard]] bool has(const std::string& path) const override { return resolve(path).has_value(); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return names_in(folder, fs::file_type::regular);
    }

    [[nodiscard]] std::vector<std::string> list_folders(const std::string& folder) const override {
        return names_in(folder, fs::file_type::directory);
    }

    [[nodiscard]] std::unique_ptr<Source> open_inner(const std::string& path,
                                                     Warnings& warnings) const override {
        const auto found = resolve(path);
        return found ? open_path(*found, warnings) : nullptr;
    }

private:
    [[nodiscard]] std::vector<std::string> names_in(const std::string& folder, fs::file_type type) const {
        std::vector<std::string> names;
        for (const fs::path& entry : entries_of(resolve(folder).value_or(fs::path()))) {
            std::error_code ignored;
            if (fs::status(entry, ignored).type() == type) names.push_back(lower(entry.filename().string()));
        }
        return names;
    }

    [[nodiscard]] std::optional<fs::path> resolve(const fs::path& path) const {
        auto part = path.begin();
        if (!mounted_at_.empty() && (path.empty() || *part++ != mounted_at_)) return std::nullopt;
        std::optional<fs::path> found = root_;
        for (; found && part != path.end(); ++part) found = find_entry(*found, part->string());
        return found;
    }

    fs::path root_;
    std::string mounted_at_;
};

}  // namespace

std::unique_ptr<Source> open_memory(std::string name, const std::map<std::string, std::string>& files) {
    return std::make_unique<MemorySource>(std::move(name), files);
}

std::unique_ptr<Source> open_folder(const fs::path& root, std::string mounted_at) {
    return std::make_unique<FolderSource>(root, std::move(mounted_at));
}

std::unique_ptr<Source> open_path(const fs::path& path, Warnings& warnings) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) ? open_folder(path) : open_archive(path, warnings);
}

std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name) {
    for (const fs::path& entry : entries_of(folder)) {
        if (same_ignoring_case(entry.filename().string(), name)) return entry;
    }
    return std::nullopt;
}

}  // namespace aurasim

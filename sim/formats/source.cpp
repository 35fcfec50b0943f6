#include "sim/formats/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/base/encoding.hpp"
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

/// Refuses what git or a failed copy leaves in place of a file. A reader of text would take it for an empty
/// one.
void check_is_real(const SourceFile& file) {
    if (file.bytes.starts_with(git_lfs_signature))
        throw InputError(fmt::format("{}: it is {}", file.name, recognise_binary(file.bytes)));
    constexpr std::size_t longest_stub = 16;
    if (file.bytes.size() > longest_stub && file.bytes.find_first_not_of('\0') == std::string::npos) {
        throw InputError(fmt::format("{}: it holds only zero bytes. Get a fresh copy", file.name));
    }
}

class FolderSource final : public Source {
public:
    FolderSource(fs::path root, std::string mounted_at, Warnings* warnings)
        : root_(std::move(root)), mounted_at_(std::move(mounted_at)), warnings_(warnings) {}

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        const auto found = choose(path);
        if (!found) return std::nullopt;
        SourceFile file{found->string(), read_file(*found, limits::data_file_bytes)};
        check_is_real(file);
        return file;
    }

    [[nodiscard]] bool has(const std::string& path) const override { return !resolve(path).empty(); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return names_in(folder, fs::file_type::regular);
    }

    [[nodiscard]] std::vector<std::string> list_folders(const std::string& folder) const override {
        return names_in(folder, fs::file_type::directory);
    }

    [[nodiscard]] std::unique_ptr<Source> open_inner(const std::string& path,
                                                     Warnings& warnings) const override {
        const auto found = choose(path);
        return found ? open_path(*found, warnings) : nullptr;
    }

private:
    [[nodiscard]] std::vector<std::string> names_in(const std::string& folder, fs::file_type type) const {
        std::set<std::string> names;
        for (const fs::path& spelling : resolve(folder)) {
            for (const fs::path& entry : entries_of(spelling)) {
                std::error_code ignored;
                if (fs::status(entry, ignored).type() == type) names.insert(lower(entry.filename().string()));
            }
        }
        return {names.begin(), names.end()};
    }

    /// All that the path can mean. Git on Linux can leave both `Units` and `units`, which Windows has as one
    /// folder.
    [[nodiscard]] std::vector<fs::path> resolve(const fs::path& path) const {
        auto part = path.begin();
        if (!mounted_at_.empty() && (path.empty() || *part++ != mounted_at_)) return {};
        std::vector<fs::path> found{root_};
        for (; part != path.end(); ++part) {
            for (const fs::path& folder : std::exchange(found, {})) {
                std::ranges::copy_if(entries_of(folder), std::back_inserter(found),
                                     [&](const fs::path& entry) {
                                         return same_ignoring_case(entry.filename().string(), part->string());
                                     });
            }
        }
        return found;
    }

    [[nodiscard]] std::optional<fs::path> choose(const std::string& path) const {
        const std::vector<fs::path> found = resolve(path);
        if (found.empty()) return std::nullopt;
        std::error_code ignored;
        if (found.size() > 1 && warnings_ != nullptr && !fs::equivalent(found[0], found[1], ignored)) {
            warnings_->add(
                fmt::format("{} and {} differ only in letter case, and the first is used; remove one",
                            found[0].string(), found[1].string()));
        }
        return found[0];
    }

    fs::path root_;
    std::string mounted_at_;
    Warnings* warnings_;
};

}  // namespace

std::unique_ptr<Source> open_memory(std::string name, const std::map<std::string, std::string>& files) {
    return std::make_unique<MemorySource>(std::move(name), files);
}

std::unique_ptr<Source> open_folder(const fs::path& root, std::string mounted_at, Warnings* warnings) {
    return std::make_unique<FolderSource>(root, std::move(mounted_at), warnings);
}

std::unique_ptr<Source> open_path(const fs::path& path, Warnings& warnings) {
    std::error_code ignored;
    return fs::is_directory(path, ignored) ? open_folder(path, {}, &warnings) : open_archive(path, warnings);
}

std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name) {
    for (const fs::path& entry : entries_of(folder)) {
        if (same_ignoring_case(entry.filename().string(), name)) return entry;
    }
    return std::nullopt;
}

}  // namespace aurasim

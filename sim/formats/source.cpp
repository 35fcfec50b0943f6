#include "sim/formats/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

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

std::string read_data_file(const fs::path& path) {
    check_is_no_pipe_or_device(path);
    return read_file(path, limits::data_file_bytes);
}

class FolderSource final : public Source {
public:
    FolderSource(fs::path root, std::string mounted_at)
        : root_(std::move(root)), mounted_at_(std::move(mounted_at)) {}

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        const auto found = choose(path);
        if (!found) return std::nullopt;
        SourceFile file{found->string(), read_data_file(*found)};
        check_is_real(file);
        return file;
    }

    [[nodiscard]] bool has(const std::string& path) const override { return !resolve(path).empty(); }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        return names_in(
            folder, [](fs::file_status status) { return fs::exists(status) && !fs::is_directory(status); });
    }

    [[nodiscard]] std::vector<std::string> list_folders(const std::string& folder) const override {
        return names_in(folder, [](fs::file_status status) { return fs::is_directory(status); });
    }

    [[nodiscard]] std::unique_ptr<Source> open_inner(const std::string& path,
                                                     Warnings& warnings) const override {
        const auto found = choose(path);
        return found ? open_path(*found, warnings) : nullptr;
    }

private:
    /// A folder's entries by their lower-case names.
    using Listing = std::multimap<std::string, fs::path>;

    /// Each folder is listed once, since a caller may ask for each of its thousands of entries.
    [[nodiscard]] const Listing& listing_of(const fs::path& folder) const {
        if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
        Listing listing;
        for (const fs::path& entry : entries_of(folder))
            listing.emplace(lower(entry.filename().string()), entry);
        return listings_[folder] = std::move(listing);
    }

    [[nodiscard]] std::vector<std::string> names_in(const std::string& folder,
                                                    bool (*is_wanted)(fs::file_status)) const {
        std::set<std::string> names;
        for (const fs::path& spelling : resolve(folder)) {
            for (const auto& [name, entry] : listing_of(spelling)) {
                std::error_code ignored;
                if (is_wanted(fs::status(entry, ignored))) names.insert(name);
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
                const auto [first, end] = listing_of(folder).equal_range(lower(part->string()));
                for (auto entry = first; entry != end; ++entry) found.push_back(entry->second);
            }
        }
        return found;
    }

    [[nodiscard]] std::optional<fs::path> choose(const std::string& path) const {
        const std::vector<fs::path> found = resolve(path);
        if (found.empty()) return std::nullopt;
        for (const fs::path& other : std::span(found).subspan(1)) {
            std::error_code ignored;
            if (fs::equivalent(found[0], other, ignored) || read_data_file(found[0]) == read_data_file(other))
                continue;
            throw InputError(
                fmt::format("{} and {} differ in content, and their names only in letter case; remove the "
                            "one that is not meant",
                            found[0].string(), other.string()));
        }
        return found[0];
    }

    fs::path root_;
    std::string mounted_at_;
    mutable std::map<fs::path, Listing> listings_;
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

std::optional<fs::path> find_entry(const fs::path& folder, std::string_view name) {
    for (const fs::path& entry : entries_of(folder)) {
        if (same_ignoring_case(entry.filename().string(), name)) return entry;
    }
    return std::nullopt;
}

}  // namespace aurasim

#include "sim/formats/data_stack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "sim/base/digest.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/languages.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;
using Sources = std::vector<std::shared_ptr<const Source>>;

bool holds_game_files(const Source& source) {
    return std::ranges::any_of(source.list("units"), [](const std::string& name) {
        return name.ends_with(".slk") || name.ends_with("func.txt") || name.ends_with("strings.txt") ||
               name.ends_with("skin.txt") || name == "miscgame.txt" || name == "miscdata.txt";
    });
}

/// An archive lists only its profiles, so the tables that a data set may have are asked for by name.
bool has_files_under(const Source& source, const std::string& folder) {
    return !source.list(folder).empty() ||
           std::ranges::any_of(
               std::array{"unitbalance.slk", "abilitydata.slk", "itemdata.slk", "miscgame.txt"},
               [&](const char* name) { return source.has(folder + '/' + name); });
}

Sources open_game_archives(const fs::path& folder, Warnings& warnings) {
    Sources archives;
    for (const char* name :
         {"War3Mod.mpq", "War3Patch.mpq", "War3xLocal.mpq", "War3x.mpq", "War3Local.mpq", "War3.mpq"}) {
        if (const auto path = find_entry(folder, name)) archives.push_back(open_archive(*path, warnings));
    }
    return archives;
}

bool is_casc_install(const fs::path& folder) {
    const auto data = find_entry(folder, "Data");
    return find_entry(folder, ".build.info") ||
           (data && find_entry(*data, "data") && find_entry(*data, "config"));
}

Sources open_data_folder(const fs::path& folder, Warnings& warnings) {
    // Loose files in a game folder go over its archives.
    Sources sources = open_game_archives(folder, warnings);
    const fs::path root = find_entry(folder, "war3.w3mod").value_or(folder);
    if (find_entry(root, "Units") || find_entry(root, "Scripts") || find_entry(root, "_locales"))
        sources.insert(sources.begin(), open_folder(root));
    if (!sources.empty()) return sources;

    if (is_casc_install(folder) || is_casc_install(folder / "..")) {
        throw InputError(
            fmt::format("{}: this is a CASC install (patch 1.30 or later), which aurasim cannot open. "
                        "Extract the Units, Scripts, Doodads, _balance and _locales folders of war3.w3mod "
                        "with a CASC tool such "
                        "as CascView, and pass the folder that holds them",
                        folder.string()));
    }
    // Given Units or Scripts itself, its parent also has the doodads and the data sets.
    const fs::path whole = fs::canonical(folder);
    if (find_entry(whole.parent_path(), "Units") == whole ||
        find_entry(whole.parent_path(), "Scripts") == whole)
        return {open_folder(whole.parent_path())};
    std::shared_ptr<const Source> bare = open_folder(folder, "units");
    if (holds_game_files(*bare)) return {std::move(bare)};
    throw InputError(
        fmt::format("{}: no game data here. Pass a folder that holds Units (with AbilityData.slk, "
                    "UnitBalance.slk and so on), an MPQ, or a game folder with War3.mpq",
                    folder.string()));
}

}  // namespace

void DataStack::add(const fs::path& path) {
    std::error_code ignored;
    const std::string extension = lower(path.extension().string());
    if (fs::is_regular_file(path, ignored) && (extension == ".slk" || extension == ".txt")) {
        throw InputError(fmt::format("{}: this is one file of the game data; pass the folder that holds it",
                                     path.string()));
    }
    if (layers_.empty() && (extension == ".w3x" || extension == ".w3m" || extension == ".w3n")) {
        throw InputError(fmt::format("{}: this is a map; pass it with --map, and the game's data with --data",
                                     path.string()));
    }
    layers_.insert(layers_.begin(),
                   {fs::is_directory(path, ignored) ? open_data_folder(path, warnings_)
                                                    : Sources{open_archive(path, warnings_)}});
}

void DataStack::add(std::shared_ptr<const Source> source) {
    layers_.insert(layers_.begin(), {{std::move(source)}});
}

void DataStack::add_map(std::shared_ptr<const Source> map, std::string_view data_set) {
    layers_.insert(layers_.begin(), {{std::move(map)}, true});
    data_set_ = lower(data_set);
}

std::vector<std::string> DataStack::prefixes(const Layer& layer) const {
    if (layer.is_map || data_set_.empty()) return {""};
    return {data_set_ + "/", "_balance/" + data_set_ + ".w3mod/", ""};
}

bool DataStack::lacks_data_set() const {
    if (data_set_.empty()) return false;
    for (const Layer& layer : layers_) {
        for (const std::string& prefix : prefixes(layer)) {
            const auto has_set = [&](const auto& source) {
                return has_files_under(*source, prefix + "units");
            };
            if (!prefix.empty() && std::ranges::any_of(layer.sources, has_set)) return false;
        }
    }
    return true;
}

std::vector<std::string> DataStack::profile_prefixes(const Layer& layer) const {
    std::vector<std::string> languages;
    for (const auto& source : layer.sources)
        std::ranges::copy(languages_in(*source), std::back_inserter(languages));
    std::vector<std::string> all;
    // The language comes before the data set, so that a data set's English does not hide the language asked
    // for.
    for (const std::string& locale : name_folders(languages, language_)) {
        for (const std::string& set : prefixes(layer)) {
            all.push_back(locale + set);
            if (!locale.empty() && !set.empty()) all.push_back(set + locale);
        }
    }
    return all;
}

std::set<std::string> DataStack::languages() const {
    std::set<std::string> all;
    for (const Layer& layer : layers_) {
        for (const auto& source : layer.sources)
            std::ranges::copy(languages_in(*source), std::inserter(all, all.end()));
    }
    return all;
}

std::optional<DataStack::File> DataStack::read(const Layer& layer, std::span<const std::string> folders,
                                               const std::string& path) {
    for (const std::string& prefix : folders) {
        for (const auto& source : layer.sources) {
            auto file = source->read(prefix + path);
            if (!file) continue;
            bytes_read_ += file->bytes.size();
            if (bytes_read_ > limits::data_bytes_in_all) {
                throw InputError(
                    fmt::format("{}: with this file the game data is larger than {} MiB, the limit",
                                file->name, limits::data_bytes_in_all / limits::mebibyte));
            }
            if (!layer.is_map && !path.ends_with("strings.txt")) digests_[path] = hash_bytes(file->bytes);
            return File{std::move(*file), layer.is_map};
        }
    }
    return std::nullopt;
}

std::optional<DataStack::File> DataStack::read(const std::string& path) {
    for (const Layer& layer : layers_) {
        if (auto file = read(layer, prefixes(layer), path)) return file;
    }
    return std::nullopt;
}

std::vector<DataStack::File> DataStack::read_profiles() {
    std::vector<File> files;
    std::set<std::string> taken{"miscdata.txt", "miscgame.txt"};
    for (const Layer& layer : layers_) {
        const std::vector<std::string> folders = profile_prefixes(layer);
        std::set<std::string> names;
        for (const std::string& prefix : folders) {
            for (const auto& source : layer.sources) {
                for (std::string& name : source->list(prefix + "units")) names.insert(std::move(name));
            }
        }
        for (const std::string& name : names) {
            if (!name.ends_with(".txt") || !taken.insert(name).second) continue;
            if (auto file = read(layer, folders, "units/" + name)) files.push_back(std::move(*file));
        }
    }
    return files;
}

}  // namespace aurasim

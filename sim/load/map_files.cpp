#include "sim/load/map_files.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "sim/base/text.hpp"
#include "sim/formats/languages.hpp"

namespace aurasim {
namespace {

/// The map name in the marker file of a w3x2lni project.
constexpr std::string_view w3x2lni_name = "W2L\x01";

[[noreturn]] void refuse_w3x2lni(const std::string& name) {
    throw InputError(fmt::format(
        "{}: this is a w3x2lni project, whose objects are in table/*.ini. Convert it to a map with "
        "w3x2lni's Obj format (w2l obj FOLDER), and pass that map",
        name));
}

bool is_w3x2lni_folder(const Source& source) {
    return source.has("table/w3i.ini") || (source.has(".w3x") && (source.has("table") || source.has("map")));
}

bool is_map_name(std::string_view name) {
    return name.ends_with(".w3x") || name.ends_with(".w3m");
}

bool holds_map(const Source& source, const std::string& name) {
    return is_map_name(name) ? source.has(name) : source.has(name + "/war3map.w3i");
}

/// A campaign's maps are named in war3campaign.w3f, among other texts. A folder, or an archive's list of
/// members, may show more.
std::set<std::string> chapters_of(const Source& campaign) {
    std::vector<std::string> names = campaign.list("");
    std::ranges::copy(campaign.list_folders(""), std::back_inserter(names));
    std::istringstream texts(lower(campaign.read("war3campaign.w3f").value_or(SourceFile()).bytes));
    for (std::string text; std::getline(texts, text, '\0') && names.size() < 2 * limits::listed_members;) {
        if (is_map_name(text)) names.push_back(text);
    }
    std::set<std::string> chapters;
    for (std::string& name : names) {
        std::ranges::replace(name, '\\', '/');
        if (holds_map(campaign, name)) chapters.insert(name);
    }
    return chapters;
}

bool is_campaign(const Source& source) {
    return std::ranges::any_of(std::array{"w3f", "w3u", "w3a", "wts"}, [&](const char* extension) {
        return source.has(fmt::format("war3campaign.{}", extension));
    });
}

std::string list_of(const std::set<std::string>& chapters) {
    constexpr std::size_t most_named = 100;
    const std::vector<std::string> named(
        chapters.begin(),
        std::next(chapters.begin(), static_cast<std::ptrdiff_t>(std::min(most_named, chapters.size()))));
    return fmt::format("{}{}", fmt::join(named, ", "), chapters.size() > most_named ? ", ..." : "");
}

std::string choose_chapter(const Source& campaign, const std::string& name, const std::string& asked) {
    std::string path = lower(asked);
    std::ranges::replace(path, '\\', '/');
    if (path.ends_with('/')) path.pop_back();
    for (const std::string& member : {path, path + ".w3x", path + ".w3m"}) {
        if (!path.empty() && holds_map(campaign, member)) return member;
    }
    std::set<std::string> chapters = chapters_of(campaign);
    if (chapters.empty())
        std::ranges::copy(campaign.list_unnamed_archives(), std::inserter(chapters, chapters.end()));
    if (asked.empty() && chapters.size() == 1) return *chapters.begin();
    if (chapters.empty()) {
        throw InputError(fmt::format("{}: this campaign {}; name one of its map files with --chapter", name,
                                     asked.empty() ? "lists no map" : "has no map " + quote(asked)));
    }
    if (asked.empty()) {
        throw InputError(fmt::format("{}: this campaign has {} maps; choose one with --chapter: {}", name,
                                     chapters.size(), list_of(chapters)));
    }
    throw InputError(
        fmt::format("{}: this campaign has no map {}; it has {}", name, quote(asked), list_of(chapters)));
}

MapInfo read_info_or_refuse(const Source& map, const std::string& name) {
    const auto file = map.read("war3map.w3i");
    if (!file) {
        std::set<std::string> inner = chapters_of(map);
        // A folder's maps are named as they are spelt on disk.
        for (const std::filesystem::path& entry : entries_of(name)) {
            if (inner.erase(lower(entry.filename().string())) != 0) inner.insert(entry.filename());
        }
        if (!inner.empty()) {
            throw InputError(fmt::format("{}: this is no map, but it holds some; pass one of them: {}", name,
                                         list_of(inner)));
        }
        throw InputError(fmt::format(
            "{}: it has no war3map.w3i, so it is no playable map. Game data goes with --data", name));
    }
    MapInfo info = read_map_info(*file);
    if (info.name == w3x2lni_name) refuse_w3x2lni(name);
    return info;
}

/// A chapter that is opened alone would lack the objects and constants of its campaign.
void check_no_campaign_around(const std::filesystem::path& map) {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::canonical(map, error).parent_path();
    if (error) return;
    for (const char* ending : {".w3u", ".w3a", ".w3t", ".w3h", ".w3q", "Misc.txt"}) {
        if (!std::filesystem::exists(folder / fmt::format("war3campaign{}", ending), error)) continue;
        throw InputError(
            fmt::format("{}: it lies in a campaign, and needs war3campaign{}. Pass {} with --map and this "
                        "map with --chapter, or move the map out of that folder",
                        map.string(), ending, folder.string()));
    }
}

}  // namespace

MapFiles find_map(const std::shared_ptr<const Source>& given, const std::string& name,
                  const std::string& chapter, Warnings& warnings) {
    if (is_w3x2lni_folder(*given)) refuse_w3x2lni(name);
    if (given->has("war3map.w3i") || !(is_campaign(*given) || lower(name).ends_with(".w3n"))) {
        MapInfo info = read_info_or_refuse(*given, name);
        check_no_campaign_around(name);
        if (!chapter.empty())
            throw InputError(
                fmt::format("{}: this is one map and no campaign, so leave out --chapter", name));
        return {.map = given, .info = std::move(info)};
    }
    const std::string member = choose_chapter(*given, name, chapter);
    const std::shared_ptr<const Source> map = given->open_inner(member, warnings);
    return {map, given, read_info_or_refuse(*map, fmt::format("{}:{}", name, member))};
}

TriggerStrings read_strings(const Source& source, std::string_view stem, std::string_view language) {
    const std::string file = fmt::format("{}.wts", stem);
    std::vector<std::string> languages = languages_in(source);
    std::erase_if(languages, [&](const std::string& each) {
        return !source.has(fmt::format("_locales/{}.w3mod/{}", each, file));
    });
    TriggerStrings strings;
    for (const std::string& folder : name_folders(languages, language)) {
        if (auto found = source.read(folder + file)) strings.add(found->name, std::move(found->bytes));
    }
    return strings;
}

}  // namespace aurasim

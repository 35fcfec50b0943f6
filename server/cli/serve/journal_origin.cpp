#include "server/cli/serve/journal_origin.hpp"

#include <fmt/format.h>
#include <map>

#include "server/record/disk/disk.hpp"
#include "server/record/disk/draft_file.hpp"
#include "server/record/journal/journal_files.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

const std::string origin_file = "origin";
constexpr std::string_view set_aside_prefix = "set-aside-";

/// A digest for each input. A key is a flag, and for --data also a space and the file's path within the data.
using Origin = std::map<std::string, std::string>;

std::uint64_t digest_of_file(const fs::path& path) {
    const std::shared_ptr<File> file = open_for_reading(path.string());
    std::uint64_t digest = 0;
    for (std::uint64_t at = 0; at < file->size(); at += limits::mebibyte)
        digest = hash_bytes(file->read(at, limits::mebibyte), digest);
    return digest;
}

/// Of a map that is a folder, only the files that the editor writes count.
std::uint64_t digest_of_map(const fs::path& path) {
    if (!fs::is_directory(path)) return digest_of_file(path);
    std::uint64_t sum = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        const std::string name = lower(entry.path().filename().string());
        if (entry.is_regular_file() &&
            (name.starts_with("war3") || name.ends_with(".w3x") || name.ends_with(".w3m")))
            sum += hash_bytes(name, digest_of_file(entry.path()));
    }
    return sum;
}

std::uint64_t digest_of_own_lines(const Scenario& scenario) {
    Digest digest;
    for (const auto& [line, number] : scenario.lines()) {
        if (number != 0) digest.add(digest_of(*line));  // A map's commands have no line number.
    }
    return digest.value();
}

Origin origin_of(const CommonOptions& common, const ServeOptions& options, const Start& start) {
    Origin origin;
    const auto add = [&](const std::string& key, std::uint64_t digest) {
        origin[key] = fmt::format("{:016x}", digest);
    };
    if (!options.scenario.empty()) add("--scenario", digest_of_own_lines(start.scenario));
    if (!options.load.empty()) {
        // A save carries its own rules, so the flags below play no part.
        add("--load", digest_of_file(options.load));
        return origin;
    }
    if (!common.map.empty()) add("--map", hash_bytes(common.chapter, digest_of_map(common.map)));
    if (!common.data.empty()) {
        add("--data", 0);
        for (const auto& [path, digest] : start.data_digests) add("--data " + path, digest);
    }
    if (!common.data_set.empty()) add("--data-set", hash_bytes(common.data_set));
    if (!common.overrides.empty())
        add("--set", hash_bytes(fmt::format("{}", fmt::join(common.overrides, "\n"))));
    if (common.players) add("--players", static_cast<std::uint64_t>(*common.players));
    if (common.stacking) add("--stacking", hash_bytes(*common.stacking));
    if (common.retail) add("--retail", 0);
    for (std::size_t index = 0; index < switch_rows.size(); ++index) {
        if (common.switches_on.at(index)) add(fmt::format("--{}", switch_rows.at(index).name), 0);
    }
    return origin;
}

Origin read_origin(Folder& folder) {
    const std::string text = folder.open(origin_file)->read(0, limits::config_bytes);
    Origin origin;
    for (LineReader lines(text); lines.next();) {
        const std::size_t gap = lines.line().find(' ');
        if (gap != std::string_view::npos)
            origin.emplace(lines.line().substr(gap + 1), lines.line().substr(0, gap));
    }
    return origin;
}

void write_origin(Folder& folder, const Origin& origin) {
    std::string text;
    for (const auto& [key, digest] : origin) text += fmt::format("{} {}\n", digest, key);
    DraftFile draft(folder, origin_file);
    draft.file()->append(text);
    draft.commit();
}

/// The first input that differs, in words; empty if none does.
std::string first_difference(const Origin& then, const Origin& now) {
    for (const auto& [key, digest] : now) {
        // A later release may read more files of the same data.
        if (!then.contains(key) && !key.starts_with("--data ")) return "without " + key;
    }
    for (const auto& [key, digest] : then) {
        const auto found = now.find(key);
        if (found != now.end() && found->second == digest) continue;
        const std::size_t gap = key.find(' ');
        if (gap != std::string::npos)
            return fmt::format("with other --data (its {} differs)", key.substr(gap + 1));
        return fmt::format(fmt::runtime(found == now.end() ? "with {}" : "with another {}"), key);
    }
    return {};
}

void set_aside(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename().string();
        const bool is_the_journals = name == origin_file || name == "saves" || name.ends_with(".keyframe") ||
                                     name.ends_with(".log") || name.ends_with(".script");
        if (is_the_journals) entries.push_back(entry.path());
    }
    if (entries.empty()) return;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(aside); ++number)
        aside = folder / fmt::format("{}{}", set_aside_prefix, number);
    open_disk_folder(aside.string(), false);
    // The origin goes last, so that a crash half way leaves a journal that still says where it came from.
    std::ranges::sort(entries, {}, [](const fs::path& path) { return path.filename() == origin_file; });
    for (const fs::path& entry : entries) rename_durably(entry, aside / entry.filename());
    log::info(fmt::format("the earlier journal is now in {}; --journal with that folder goes on with it",
                          aside.string()));
}

}  // namespace

std::shared_ptr<Folder> open_journal(const CommonOptions& common, const ServeOptions& options,
                                     const Start& start) {
    const std::shared_ptr<Folder> folder = open_disk_folder(options.journal, true);
    const Origin origin = origin_of(common, options, start);
    if (options.fresh) set_aside(options.journal);
    const bool has_match = JournalFiles::list(*folder).matches.contains(std::string(default_match));
    if (!has_match || !folder->contains(origin_file)) {
        // With --resume, the inputs that were given say nothing of how the match began.
        if (!has_match || !options.resume) write_origin(*folder, origin);
        return folder;
    }
    const std::string difference = first_difference(read_origin(*folder), origin);
    if (difference.empty() || options.resume) return folder;
    throw InputError(fmt::format(
        "{}: the match in this journal was started {}. Pass --resume to go on with that match, or --fresh to "
        "set it aside and start a new one",
        options.journal, difference));
}

}  // namespace aurasim

#include "server/cli/serve/journal_origin.hpp"

#include <fmt/format.h>
#include <map>

#include "server/record/diff/compare_worlds.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/disk/draft_file.hpp"
#include "server/record/format/stored_script.hpp"
#include "server/record/journal/journal_files.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/names.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

const std::string origin_file = "journal.origin";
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

/// Of a map that is a folder, only the files that can hold rules or units count.
std::uint64_t digest_of_map(const fs::path& path) {
    if (!fs::is_directory(path)) return digest_of_file(path);
    std::uint64_t sum = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
        const std::string name = lower(entry.path().filename().string());
        if (entry.is_regular_file() &&
            (name.starts_with("war3") || name.ends_with(".slk") || name.ends_with(".txt") ||
             name.ends_with(".w3x") || name.ends_with(".w3m")))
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
    if (options.repeat) add("--repeat", 0);
    if (options.empty && common.uses_demo() && options.scenario.empty() && options.load.empty())
        add("--empty", 0);
    if (common.seed.value_or(0) != 0) add("--seed", common.seed.value_or(0));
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
    if (common.no_script) add("--no-script", 0);
    if (common.openrealm) add("--openrealm", 0);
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

/// The same for a journal of an earlier release, which has no origin. It compares the inputs that are given
/// with what the journal does hold: its rules, and in its script the map's first unit and the scenario. The
/// demo is not compared, since it changes from one release to the next.
std::string first_difference_from_contents(const JournalFiles& files, const CommonOptions& common,
                                           const ServeOptions& options, const Start& start) {
    // Those releases ran no map's script, so the map is known by its first unit as the editor places it.
    const auto first_of_map = [](const Scenario& script) {
        for (const auto& [line, number] : script.lines()) {
            if (number == 0 && line->has_spawn()) return digest_of(*line);
        }
        return std::uint64_t{0};
    };
    const auto placed = [&] {
        GameOptions editors_view = game_options(common);
        editors_view.runs_script = false;
        Scenario lines;
        if (!common.map.empty()) lines.prepend(load_game(editors_view).opening_commands());
        return lines;
    };
    try {
        const BlockIndex keyframe(files.folder().open(files.keyframe(*files.keyframes().rbegin())));
        const pb::file::Header header = read_header(keyframe);
        const std::string rules = aurasim::first_difference(read_rules(keyframe, header)->definitions(),
                                                            start.save.world.rules()->definitions());
        if (!rules.empty() && (!common.uses_demo() || !options.load.empty()))
            return "with other rules, which differ first in " + rules;
        if (header.script_digest() == 0) return {};
        const Scenario script = files.folder().contains(files.script())
                                    ? load_script(files.folder().open(files.script()))
                                    : Scenario();
        if (!common.uses_demo() && first_of_map(script) != first_of_map(placed()))
            return "with another --map";
        const bool is_same = (options.scenario.empty() && !options.empty) ||
                             digest_of_own_lines(script) == digest_of_own_lines(start.scenario);
        return is_same ? "" : "with another --scenario";
    } catch (const InputError&) {
        return {};  // Recovery reports the damage, or gets round it.
    }
}

void set_aside(const Folder& journal, const fs::path& folder) {
    // Keyframes go first and from the oldest, so that a crash half way never leaves an earlier state to
    // resume.
    std::vector<std::string> names;
    const JournalFiles::Listing listing = JournalFiles::list(journal);
    for (const std::string& name : journal.list()) {
        const std::string match = name.substr(0, name.find('.'));
        const bool is_a_segment =
            !listing.strays.contains(name) && (name.ends_with(".keyframe") || name.ends_with(".log"));
        if (is_a_segment || name == origin_file ||
            (name == match + ".script" && listing.matches.contains(match)))
            names.push_back(name);
    }
    if (listing.matches.empty()) return;
    if (fs::is_directory(folder / "saves")) names.emplace_back("saves");
    std::ranges::sort(names, {},
                      [](const std::string& name) { return std::pair(!name.ends_with(".keyframe"), name); });
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(aside); ++number)
        aside = folder / fmt::format("{}{}", set_aside_prefix, number);
    open_disk_folder(aside.string(), false);
    for (const std::string& name : names) rename_durably(folder / name, aside / name);
    log::info(fmt::format("the earlier journal is now in {}; --journal with that folder goes on with it",
                          aside.string()));
}

}  // namespace

std::shared_ptr<Folder> open_journal(const CommonOptions& common, const ServeOptions& options,
                                     const Start& start) {
    const std::shared_ptr<Folder> folder = open_disk_folder(options.journal, true);
    const Origin origin = origin_of(common, options, start);
    if (options.fresh) set_aside(*folder, options.journal);
    const JournalFiles files(folder, std::string(default_match));
    if (files.keyframes().empty()) {
        write_origin(*folder, origin);
        return folder;
    }
    if (options.resume) return folder;
    const bool has_origin = folder->contains(origin_file);
    if (!has_origin && !options.load.empty())
        log::warning(
            fmt::format("{}: an earlier release wrote this journal, and did not note its --load. The match "
                        "goes on from the journal; to start from {}, pass --fresh",
                        options.journal, options.load));
    const std::string difference = has_origin ? first_difference(read_origin(*folder), origin)
                                              : first_difference_from_contents(files, common, options, start);
    if (difference.empty()) return folder;
    throw InputError(fmt::format(
        "{}: the match in this journal was started {}. Pass --resume to go on with that match, or --fresh to "
        "set it aside and start a new one",
        options.journal, difference));
}

}  // namespace aurasim

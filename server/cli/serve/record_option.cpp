#include "server/cli/serve/record_option.hpp"

#include <fmt/format.h>

#include "server/output/output_files.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/replays/playback.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

void check_not_a_server_file(const fs::path& path, const std::string& folder,
                             std::initializer_list<std::string_view> extensions) {
    std::error_code ignored;
    // The folder may not exist yet.
    const auto resolved = [&](const fs::path& inside) {
        return fs::weakly_canonical(fs::absolute(inside, ignored), ignored).parent_path();
    };
    if (folder.empty() || resolved(path) != resolved(fs::path(folder) / "file")) return;
    if (std::ranges::find(extensions, path.extension().string()) == extensions.end()) return;
    throw InputError(
        fmt::format("{}: the server keeps its own files under such names; record to another", path.string()));
}

std::string numbered(const std::string& path, std::size_t number) {
    return fmt::format("{}.{}", path, number);
}

/// PATH if it exists, then PATH.1 and so on up to the first that does not.
std::vector<std::string> existing_parts(const std::string& path) {
    std::error_code ignored;
    std::vector<std::string> parts;
    if (fs::is_regular_file(path, ignored)) parts.push_back(path);
    for (std::size_t number = 1; fs::is_regular_file(numbered(path, number), ignored); ++number)
        parts.push_back(numbered(path, number));
    return parts;
}

/// An empty file counts as free, and so does a device or a pipe.
std::string first_free_part(const std::string& path) {
    std::error_code ignored;
    std::string part = path;
    for (std::size_t number = 1; fs::is_regular_file(part, ignored) && !fs::is_empty(part, ignored); ++number)
        part = numbered(path, number);
    return part;
}

/// Where the recording that was written last ends. Files that have nothing to play do not count.
Tick end_of_latest(std::vector<std::string> paths) {
    // By time and not by number, since an earlier match may have left higher numbers.
    std::error_code ignored;
    std::ranges::stable_sort(paths, {},
                             [&](const std::string& path) { return fs::last_write_time(path, ignored); });
    for (; !paths.empty(); paths.pop_back()) {
        try {
            return Playback(BlockIndex(open_for_reading(paths.back()))).end_tick();
        } catch (const InputError& error) {
            log::debug(error.what());
        }
    }
    return 0;
}

}  // namespace

RecordingPlan plan_recording(const std::string& path, const std::string& journal, const std::string& saves) {
    if (path.empty()) return {};
    check_not_a_server_file(path, journal, {".log", ".keyframe", ".script", ".part"});
    check_not_a_server_file(path, saves, {".save", ".part"});
    check_replaceable(path, OutputKind::recording);
    const std::vector<std::string> earlier = existing_parts(path);
    std::ranges::for_each(earlier, check_not_in_use);

    const auto open = [path](const RecordingPlan::WriteStart& write_start) {
        const std::string part = first_free_part(path);
        if (part != path)
            log::info(fmt::format("{} holds an earlier recording, so this one goes on in {}", path, part));
        DraftFile draft(part);
        return start_in_draft(draft, write_start);
    };
    return {open, earlier.empty() || journal.empty() ? never : end_of_latest(earlier)};
}

}  // namespace aurasim

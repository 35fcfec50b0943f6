#include "server/cli/recording_plan.hpp"

#include <fmt/format.h>

#include "server/record/disk.hpp"
#include "server/runtime/log.hpp"

namespace aurasim {
namespace {

namespace fs = std::filesystem;

void check_not_a_server_file(const fs::path& path, const std::string& folder,
                             std::initializer_list<std::string_view> extensions) {
    std::error_code ignored;
    if (!fs::equivalent(fs::absolute(path, ignored).parent_path(), folder, ignored)) return;
    if (std::ranges::find(extensions, path.extension().string()) == extensions.end()) return;
    throw InputError(
        fmt::format("{}: the server keeps its own files under such names; record to another", path.string()));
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

MatchFactory::Recording plan_recording(const std::string& path, const std::string& journal,
                                       const std::string& saves) {
    if (path.empty()) return {};
    check_not_a_server_file(path, journal, {".log", ".keyframe", ".script", ".part"});
    check_not_a_server_file(path, saves, {".save", ".part"});
    if (journal.empty()) return {[path](bool /*resumed*/) { return create_file(path); }, never};

    std::error_code ignored;
    std::vector<std::string> earlier;
    if (fs::is_regular_file(path, ignored)) earlier.push_back(path);
    int number = 1;
    const auto numbered = [&] { return fmt::format("{}.{}", path, number); };
    for (; fs::is_regular_file(numbered(), ignored); ++number) earlier.push_back(numbered());
    std::ranges::for_each(earlier, check_not_in_use);

    const auto open = [path, next = earlier.empty() ? path : numbered(),
                       has_numbered = number > 1](bool resumed) {
        if (!resumed && has_numbered)
            log::warning(
                fmt::format("{}.1 and any after it are from an earlier match; move them away", path));
        if (!resumed || next == path) return create_file(path);
        log::info(fmt::format("{} holds the match so far, so the recording goes on in {}", path, next));
        return create_file(next);
    };
    return {open, earlier.empty() ? never : end_of_latest(earlier)};
}

}  // namespace aurasim

#include "server/record/recovery.hpp"

#include "server/record/play_blocks.hpp"
#include "server/wire/playing.hpp"

namespace aurasim {
namespace {

constexpr std::string_view advice =
    "The journal was left as it is. Restore it from a backup, or move it away to start a new match";

Recovery load_newest_keyframe(const JournalFiles& files, const std::set<std::uint64_t>& keyframes,
                              const std::shared_ptr<const Ruleset>& known_rules) {
    std::vector<std::string> notices;
    std::string first_failure;
    for (const std::uint64_t segment : std::vector(keyframes.rbegin(), keyframes.rend())) {
        try {
            LoadedSave save =
                load_save(BlockIndex(files.folder().open(files.keyframe(segment))), known_rules);
            return {
                std::move(save.world), {}, std::move(save.header), {segment, 0, segment}, std::move(notices)};
        } catch (const InputError& error) {
            if (first_failure.empty()) first_failure = error.what();
            notices.push_back(fmt::format("{}; falling back to the keyframe before it", error.what()));
        }
    }
    if (first_failure.empty()) {
        first_failure = fmt::format("{}: it has logs and no keyframe", files.folder().name());
    }
    throw InputError(fmt::format("{}. No keyframe is left to fall back to. {}", first_failure, advice));
}

void play_log(const BlockIndex& log, Recovery& recovery) {
    const std::string notice = revision_notice(log.name(), read_header(log));
    if (!notice.empty()) recovery.notices.push_back(notice);
    World& world = recovery.world;
    if (log.blocks().front().tick != world.tick() || !recovery.pending.empty()) {
        throw InputError(fmt::format("{}: it starts at tick {}, but what comes before it ends at tick {}. {}",
                                     log.name(), log.blocks().front().tick, world.tick(), advice));
    }
    for (PlayReader reader(log, 0, world.tick());;) {
        const PlayReader::PlayedTick& played = reader.next();
        if (!played.hash) {
            for (const NumberedLine& numbered : played.lines) recovery.pending.push_back(*numbered.line);
            return;
        }
        play_tick(world, played.lines, nullptr);
        if (notice.empty() && world.tick_hash() != *played.hash) {
            throw InputError(fmt::format("{}: tick {} does not lead to the hash that was logged. {}",
                                         log.name(), world.tick(), advice));
        }
        world.advance();
    }
}

/// Only the last log can have been cut by a crash.
void recover_log(const std::shared_ptr<File>& file, bool is_last, Recovery& recovery) {
    recovery.position.log_size = 0;
    if (is_last && BlockIndex::is_stub(*file)) return;
    const BlockIndex log(file);
    if (log.kind() != FileKind::journal_log) {
        throw InputError(fmt::format("{}: it is no log. {}", log.name(), advice));
    }
    if (log.ending() == BlockIndex::Ending::damaged || (!is_last && !log.is_whole())) {
        throw InputError(fmt::format("{}: {}, with acknowledged commands possibly after it. {}", log.name(),
                                     log.describe_ending(), advice));
    }
    if (log.ending() != BlockIndex::Ending::clean) {
        recovery.notices.push_back(fmt::format("{}: cutting a torn tail of {} bytes, as a crash leaves",
                                               log.name(), file->size() - log.valid_size()));
    }
    if (log.blocks().empty()) return;
    play_log(log, recovery);
    recovery.position.log_size = log.valid_size();
}

}  // namespace

std::optional<Recovery> recover(const JournalFiles& files,
                                const std::shared_ptr<const Ruleset>& known_rules) {
    const std::set<std::uint64_t> keyframes = files.keyframes();
    const std::set<std::uint64_t> logs = files.logs();
    if (keyframes.empty() && logs.empty()) return std::nullopt;

    Recovery recovery = load_newest_keyframe(files, keyframes, known_rules);
    // The first keyframe of a history is written before its log, so it alone may have none.
    const std::uint64_t first = recovery.position.segment;
    const std::uint64_t last = std::max(*keyframes.rbegin(), logs.empty() ? 0 : *logs.rbegin());
    if (first == last && recovery.header.starts_history() && !logs.contains(first)) return recovery;
    for (std::uint64_t segment = first; segment <= last; ++segment) {
        if (!logs.contains(segment)) {
            throw InputError(fmt::format("{}: the log {} is missing. {}", files.folder().name(),
                                         files.log(segment), advice));
        }
        recovery.position.segment = segment;
        recover_log(files.folder().open(files.log(segment)), segment == last, recovery);
    }
    return recovery;
}

}  // namespace aurasim

#include "server/record/journal/recovery.hpp"

#include <fmt/format.h>
#include <unordered_set>
#include "server/record/format/stored_script.hpp"
#include "server/wire/scenario/playing.hpp"

namespace aurasim {
namespace {

[[noreturn]] void fail(std::string_view cause) {
    throw InputError(fmt::format(
        "{}. The journal was left as it is. Restore it from a backup, or move it away to start a new match",
        cause));
}

/// Copies that were given another number are taken out of `keyframes`.
Recovery load_newest_keyframe(const JournalFiles& files, std::set<std::uint64_t>& keyframes,
                              const std::shared_ptr<const Ruleset>& known_rules) {
    std::vector<std::string> notices;
    std::string first_failure;
    bool is_damage = false;
    for (const std::uint64_t segment : std::vector(keyframes.rbegin(), keyframes.rend())) {
        try {
            Save save = load_save(BlockIndex(files.folder().open(files.keyframe(segment))), known_rules);
            if (save.header.segment() == segment || save.header.segment() == 0) {
                return {
                    std::move(save.world), std::move(save.header), {segment, 0, segment}, std::move(notices)};
            }
            keyframes.erase(segment);
            notices.push_back(fmt::format("{}/{}: ignored, since it is a copy of the keyframe of segment {}",
                                          files.folder().name(), files.keyframe(segment),
                                          save.header.segment()));
        } catch (const InputError& error) {
            if (first_failure.empty()) first_failure = error.what();
            is_damage = is_damage || dynamic_cast<const StorageError*>(&error) == nullptr;
            notices.push_back(fmt::format("{}; falling back to the keyframe before it", error.what()));
        }
    }
    if (first_failure.empty())
        fail(notices.empty() ? fmt::format("{}: it has logs and no keyframe", files.folder().name())
                             : notices.front());
    if (!is_damage) throw StorageError(first_failure);
    fail(first_failure + ". No keyframe is left to fall back to");
}

void start_transcript(const JournalFiles& files, Recovery& recovery) {
    Save keyframe{std::move(recovery.world), std::move(recovery.header)};
    Transcript& transcript =
        recovery.transcript.emplace(keyframe, "was resumed from a keyframe of its journal");
    recovery.world = std::move(keyframe.world);
    recovery.header = std::move(keyframe.header);
    recovery.header.clear_transcript();

    // The log of a match's very first tick starts with its map's commands, which are the script's unnumbered
    // lines.
    const pb::file::Header& header = recovery.header;
    if (recovery.world.tick() != 0 || header.mid_tick() || !header.scripted()) return;
    if (header.script_digest() == 0)
        return transcript.give_up("its journal does not say which commands are its map's");
    if (!files.folder().contains(files.script())) return;
    const Scenario script = load_script(files.folder().open(files.script()));
    transcript.skip_logged(
        static_cast<std::size_t>(std::ranges::count(script.lines(), 0U, &NumberedLine::number)));
}

/// Nothing for a log that a crash cut before the end of its header, which only the last can be.
std::optional<BlockIndex> open_log(const JournalFiles& files, std::uint64_t segment, bool is_last,
                                   std::vector<std::string>& notices) {
    const std::shared_ptr<File> file = files.folder().open(files.log(segment));
    std::optional<BlockIndex> log;
    if (!is_last || !(BlockIndex::is_stub(*file) || BlockIndex::is_all_zeros(*file))) log.emplace(file);
    if (log && log->kind() != FileKind::journal_log) fail(file->name() + ": it is no log");
    if (is_last && (!log || (log->blocks().empty() && log->ending() != BlockIndex::Ending::damaged))) {
        if (file->size() != 0)
            notices.push_back(fmt::format("{}: skipping a torn write of {} bytes, as a crash leaves",
                                          file->name(), file->size()));
        return std::nullopt;
    }
    return log;
}

/// A log must end where it was closed, or where a recovery found its end before and began the `next`.
void check_ending(const BlockIndex& log, const BlockIndex* next, std::vector<std::string>& notices) {
    const std::uint64_t found_before =
        next == nullptr || next->blocks().empty() ? 0 : read_header(*next).previous_log_size();
    const bool is_complete =
        found_before != 0 ? log.valid_size() == found_before : next == nullptr || log.is_whole();
    if (log.ending() == BlockIndex::Ending::damaged || !is_complete) {
        fail(fmt::format("{}: {}, with acknowledged commands possibly after it", log.name(),
                         log.describe_ending()));
    }
    if (next == nullptr && log.ending() != BlockIndex::Ending::clean) {
        notices.push_back(fmt::format("{}: skipping a torn tail of {} bytes, as a crash leaves", log.name(),
                                      log.size() - log.valid_size()));
    }
}

/// Simulates the coming tick, with the lines that earlier logs left for it and then `logged`.
void simulate_tick(std::span<const NumberedLine> logged, Tick keep_from, Recovery& recovery) {
    World& world = recovery.world;
    std::vector<NumberedLine> lines;
    lines.reserve(recovery.pending.size() + logged.size());
    for (const pb::Line& line : recovery.pending) lines.push_back({&line});
    lines.insert(lines.end(), logged.begin(), logged.end());

    if (!recovery.kept && world.tick() >= keep_from)
        recovery.kept = RecoveredTicks{world, PlayBuffer(world.tick())};
    std::unordered_set<const pb::Line*> rejected;
    apply_lines(world, lines, [&](const NumberedLine& numbered, const std::string& /*reason*/) {
        rejected.insert(numbered.line);
    });
    world.simulate();
    for (const NumberedLine& numbered : lines) {
        const bool was_accepted = !rejected.contains(numbered.line);
        recovery.transcript.value().add_logged(*numbered.line, was_accepted);
        // A recording has a scenario's rejected lines, and not a client's.
        if (recovery.kept && (was_accepted || numbered.number != 0)) recovery.kept->played.add_line(numbered);
    }
    if (recovery.kept) recovery.kept->played.end_tick(world.tick_hash());
    recovery.pending.clear();
    recovery.header.clear_mid_tick();
    recovery.header.clear_applied_lines();
}

void play_log(const BlockIndex& log, Tick keep_from, Recovery& recovery) {
    const pb::file::Header header = read_header(log);
    const std::string notice = revision_notice(log.name(), header);
    if (!notice.empty()) recovery.notices.push_back(notice);
    World& world = recovery.world;
    const Tick first = log.blocks().front().tick;
    if (first != world.tick()) {
        fail(fmt::format("{}: it starts at tick {}, but what comes before it ends at tick {}", log.name(),
                         first, world.tick()));
    }
    for (const Block& block : log.blocks()) {
        if (block.kind == BlockKind::pace) log.parse(block, *recovery.header.mutable_pace());
    }
    for (PlayReader reader(log, 0, first);; world.advance()) {
        const PlayReader::PlayedTick& played = reader.next();
        if (!played.hash) {
            for (const NumberedLine& numbered : played.lines) recovery.pending.push_back(*numbered.line);
            return;
        }
        simulate_tick(played.lines, keep_from, recovery);
        // A tick's hash covers its commands, and a keyframe within the tick has only their results.
        const bool can_check = notice.empty() && !(header.mid_tick() && world.tick() == first);
        if (can_check && world.tick_hash() != *played.hash) {
            fail(fmt::format("{}: tick {} does not lead to the hash that was logged", log.name(),
                             world.tick()));
        }
    }
}

}  // namespace

std::optional<Recovery> recover(const JournalFiles& files, const std::shared_ptr<const Ruleset>& known_rules,
                                Tick keep_from) {
    std::set<std::uint64_t> keyframes = files.keyframes();
    const std::set<std::uint64_t> segments = files.logs();
    if (keyframes.empty() && segments.empty()) return std::nullopt;

    Recovery recovery = load_newest_keyframe(files, keyframes, known_rules);
    start_transcript(files, recovery);
    // The first keyframe of a history is written before its log, so it alone may have none.
    const std::uint64_t first = recovery.position.segment;
    const std::uint64_t last = std::max(*keyframes.rbegin(), segments.empty() ? 0 : *segments.rbegin());
    if (first == last && recovery.header.starts_history() && !segments.contains(first)) return recovery;

    std::vector<BlockIndex> logs;
    for (std::uint64_t segment = first; segment <= last; ++segment) {
        if (!segments.contains(segment))
            fail(fmt::format("{}: the log {} is missing", files.folder().name(), files.log(segment)));
        if (auto log = open_log(files, segment, segment == last, recovery.notices))
            logs.push_back(std::move(*log));
    }
    for (std::size_t at = 0; at < logs.size(); ++at) {
        check_ending(logs[at], at + 1 < logs.size() ? &logs[at + 1] : nullptr, recovery.notices);
        play_log(logs[at], keep_from, recovery);
    }
    recovery.position = {first + logs.size(), logs.empty() ? 0 : logs.back().valid_size(), first};
    return recovery;
}

}  // namespace aurasim

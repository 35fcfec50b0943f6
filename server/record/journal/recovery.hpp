// Rebuilds a match from its journal after the server has stopped or crashed.
//
// It loads the newest keyframe that is valid, and plays the logs after it, checking each tick's hash. A crash
// can only have cut the end of the last log, and nothing there was acknowledged, so that part is skipped. Any
// other damage could hide an acknowledged command, so it is an error. Recovery only reads, which leaves a
// damaged journal as it was.
#pragma once

#include "server/record/format/play_blocks.hpp"
#include "server/record/format/save.hpp"
#include "server/record/journal/journal_files.hpp"
#include "server/record/journal/transcript.hpp"

namespace aurasim {

/// Where a journal continues to write.
struct JournalPosition {
    std::uint64_t segment = 0;            ///< Of the log to create.
    std::uint64_t previous_log_size = 0;  ///< The valid part of the log before it, if a recovery played that.
    std::uint64_t good_keyframe = 0;      ///< The newest segment whose keyframe is known to load.
};

/// The last ticks of a recovered match, for a recording that lacks them.
struct RecoveredTicks {
    World start;
    PlayBuffer played;
};

struct Recovery {
    World world;              ///< In the first tick that was not played, without `pending`.
    pb::file::Header header;  ///< Of the keyframe, brought up to date with the logs.
    JournalPosition position;
    std::vector<std::string> notices;
    std::vector<pb::Line> pending{};  ///< The lines that were already logged for that tick.
    std::optional<RecoveredTicks> kept{};
    std::optional<Transcript> transcript{};  ///< Also without `pending`. recover() always sets it.
};

/// Empty if the folder has no such match. The ticks from `keep_from` on are kept, as far back as the
/// keyframe. Throws InputError.
std::optional<Recovery> recover(const JournalFiles& files, const std::shared_ptr<const Ruleset>& known_rules,
                                Tick keep_from = never);

}  // namespace aurasim

// Rebuilds a match from its journal after the server has stopped or crashed.
//
// It loads the newest keyframe that is valid, and plays the logs after it, checking each tick's hash. A crash
// can only have cut the end of the last log, and nothing there was acknowledged, so that part is skipped. Any
// other damage could hide an acknowledged command, so it is an error. Recovery only reads, which leaves a
// damaged journal as it was.
#pragma once

#include "server/record/journal_files.hpp"
#include "server/record/save.hpp"

namespace aurasim {

/// Where a journal continues to write.
struct JournalPosition {
    std::uint64_t segment = 0;
    std::uint64_t log_size = 0;       ///< The size of the log's valid part; 0 if the log must be created.
    std::uint64_t good_keyframe = 0;  ///< The newest segment whose keyframe is known to load.
};

struct Recovery {
    World world;                    ///< At the start of the first tick that was not played.
    std::vector<pb::Line> pending;  ///< The lines that were already logged for that tick.
    pb::file::Header header;
    JournalPosition position;
    std::vector<std::string> notices;
};

/// Empty if the folder has no such match. Throws InputError.
std::optional<Recovery> recover(const JournalFiles& files, const std::shared_ptr<const Ruleset>& known_rules);

}  // namespace aurasim

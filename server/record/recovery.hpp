#pragma once

#include "server/record/journal_files.hpp"
#include "server/record/save.hpp"

namespace aurasim {

/// Where a journal goes on.
struct JournalPosition {
    std::uint64_t segment = 0;
    std::uint64_t log_size = 0;       ///< Of its sound part; 0 if it must be begun.
    std::uint64_t good_keyframe = 0;  ///< The newest that is known to load.
};

struct Recovery {
    World world;                    ///< At the start of the first tick that was not played.
    std::vector<pb::Line> pending;  ///< What that tick had already taken.
    pb::file::Header header;
    JournalPosition position;
    std::vector<std::string> notices;
};

/// Loads the newest good keyframe and plays the logs after it. It writes nothing. Empty if the folder has
/// no such match. Throws InputError rather than skip anything that may have been acknowledged.
std::optional<Recovery> recover(const JournalFiles& files, const std::shared_ptr<const Ruleset>& known_rules);

}  // namespace aurasim

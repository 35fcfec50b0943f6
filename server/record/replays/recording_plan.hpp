#pragma once

#include <functional>

#include "server/record/disk/draft_file.hpp"
#include "sim/base/tick.hpp"

namespace aurasim {

/// Where a match is recorded. A recording's ticks only go forward, so after a restore or a restart the match
/// goes on in another file.
struct RecordingPlan {
    /// Writes the header and the first keyframe into a file.
    using WriteStart = std::function<void(File&)>;

    /// Creates the next file, and never replaces one. The file gets its name only once its start is on disk,
    /// so a failure or a crash leaves no recording that cannot be played. With no `open`, nothing is
    /// recorded.
    std::function<std::shared_ptr<File>(const WriteStart&)> open;

    /// Where the recordings of its earlier runs end. A resumed match's new recording starts there.
    Tick recorded_until = never;

    std::string name{};          ///< In the library, if that is where it goes.
    std::uint64_t match_id = 0;  ///< For the header; see MatchOptions::id.
};

/// The end of every RecordingPlan::open.
inline std::shared_ptr<File> start_in_draft(DraftFile& draft, const RecordingPlan::WriteStart& write_start) {
    write_start(*draft.file());
    draft.commit();
    return draft.file();
}

}  // namespace aurasim

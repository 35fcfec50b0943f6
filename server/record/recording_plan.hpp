#pragma once

#include <functional>

#include "server/record/storage.hpp"
#include "sim/base/tick.hpp"

namespace aurasim {

/// Where a match is recorded. A recording's ticks only go forward, so after a restore or a restart the match
/// goes on in another file.
struct RecordingPlan {
    /// Creates the next file; `continues` is false for the match's first. With no `open`, nothing is
    /// recorded.
    std::function<std::shared_ptr<File>(bool continues)> open;

    /// Where the recordings of its earlier runs end. A resumed match's new recording starts there.
    Tick recorded_until = never;

    std::string name{};  ///< In the library, if that is where it goes.
};

}  // namespace aurasim

#pragma once

#include "server/record/replays/recording_plan.hpp"

namespace aurasim {

/// Where `serve --record PATH` writes; nowhere if `path` is empty. The others are the server's folders, and
/// may be empty.
///
/// No recording is ever replaced. If PATH holds one, the match goes on in the first free name of PATH.1,
/// PATH.2 and so on. Throws InputError.
RecordingPlan plan_recording(const std::string& path, const std::string& journal, const std::string& saves);

}  // namespace aurasim

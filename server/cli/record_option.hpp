#pragma once

#include "server/record/recording_plan.hpp"

namespace aurasim {

/// Where `serve --record PATH` writes; nowhere if `path` is empty. The others are the server's folders, and
/// may be empty.
///
/// A resumed or restored match must not overwrite its earlier recordings, so it goes on in PATH.1, PATH.2 and
/// so on. Throws InputError.
RecordingPlan plan_recording(const std::string& path, const std::string& journal, const std::string& saves);

}  // namespace aurasim

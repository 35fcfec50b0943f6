#pragma once

#include "server/match/match_monitor.hpp"
#include "server/match/timeline.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

/// Closes a match's journal and then its recording, without blocking `loop`. With `erase`, the journal's
/// files are removed. Failures go to `monitor`. `done` runs on `loop` at the end, and must keep the other
/// arguments alive.
void close_files(Timeline& timeline, bool erase, Loop& loop, MatchMonitor& monitor, const Task& done);

}  // namespace aurasim

#pragma once

#include "server/match/match_monitor.hpp"
#include "server/match/timeline.hpp"
#include "server/runtime/loop.hpp"

namespace aurasim {

/// Closes a match's recording and then its journal, without blocking `loop`. With `erase`, the journal's
/// files are removed. A match that `monitor` knows to have stopped writes nothing more of its world.
///
/// Failures go to `monitor`. At the end `done` runs on `loop` with the journal's failure, if any. It must
/// keep the other arguments alive.
void close_files(Timeline& timeline, bool erase, Loop& loop, MatchMonitor& monitor,
                 const Journal::Done& done);

}  // namespace aurasim

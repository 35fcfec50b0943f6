#pragma once

#include "aurasim/v1/protocol.pb.h"
#include "server/record/format/save.hpp"

namespace aurasim {

/// What to tell a client who starts from `save`, and expects it to play by `expected`. Empty if all is as it
/// seems.
std::string save_notice(const Save& save, const Ruleset& expected);

/// The answer that tells it. It also logs the notice, if there is one.
pb::Response status_with_notice(pb::MatchStatus status, const std::string& notice);

}  // namespace aurasim

#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/answers.hpp"

namespace aurasim {

/// The answer to `inspect`.
void to_proto(const Ruleset& rules, const UnitState& state, pb::UnitState& message);

}  // namespace aurasim

#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/answers.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The answer to `inspect`.
void to_proto(const Ruleset& rules, const UnitState& state, pb::UnitState& message);

/// Takes out what the viewer may not be told of a unit that it sees.
void hide_unseen(const World& world, Viewer viewer, pb::UnitState& message);

}  // namespace aurasim

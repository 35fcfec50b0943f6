#pragma once

#include "aurasim/v1/command.pb.h"
#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The answer to a query line, or `rejected` with no line number.
pb::Event answer_query(const World& world, const pb::Line& query);

void to_proto(const World& world, pb::Clock& clock);

}  // namespace aurasim

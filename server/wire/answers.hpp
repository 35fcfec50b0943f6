#pragma once

#include "aurasim/v1/command.pb.h"
#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The answer to a query line, or `rejected`; neither has a line number. An `expect` that holds gets an event
/// of no kind.
pb::Event answer_query(const World& world, const pb::Line& query, Viewer viewer = {});

void to_proto(const World& world, pb::Clock& clock);

/// A viewer is told the research only of those who are allied to it.
pb::PlayerList list_players(const World& world, Viewer viewer = {});

}  // namespace aurasim

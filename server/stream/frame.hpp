#pragma once

#include <span>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

/// The message that carries one tick's events: as a list, or with `packed` as columns.
pb::Response make_frame(const Ruleset& rules, Tick tick, std::span<const Event> events, bool packed);

}  // namespace aurasim

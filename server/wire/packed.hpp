#pragma once

#include <span>
#include <vector>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

/// A tick has thousands of events and few shapes of them, so each shape is sent once and ids as steps.
void pack_events(const Ruleset& rules, std::span<const Event> events, pb::PackedEvents& packed);

/// Replaces a frame's `packed` by the `events` that it stands for. Throws InputError if the columns are
/// uneven.
void unpack_events(pb::Frame& frame);

}  // namespace aurasim

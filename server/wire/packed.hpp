#pragma once

#include <span>
#include <vector>

#include "aurasim/v1/protocol.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

/// Writes a tick's events as columns, at about a tenth of their size as a list.
///
/// A tick can have thousands of events, but most differ only in their ids and places. An event without those
/// is its "shape". Each shape is sent once, and each event is the number of its shape. Ids go in columns of
/// their own, each as the difference from the one before, which is small and so makes a short varint.
void pack_events(const Ruleset& rules, std::span<const Event> events, pb::PackedEvents& packed);

/// Replaces a frame's `packed` by the `events` that it stands for. Throws InputError if the columns are
/// uneven.
void unpack_events(pb::Frame& frame);

}  // namespace aurasim

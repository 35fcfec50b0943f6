#pragma once

#include <vector>

#include "sim/world/events.hpp"

namespace aurasim {

/// The events of one tick, for all clients or for one view.
struct FrameContent {
    Tick tick = 0;
    std::vector<Event> events;

    [[nodiscard]] std::size_t memory_bytes() const {
        return sizeof(*this) + events.capacity() * sizeof(Event);
    }
};

}  // namespace aurasim

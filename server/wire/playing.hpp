#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/scenario.hpp"
#include "sim/world/world.hpp"

/// Lines into a world: the one way in for scenarios, maps, recordings, journals and clients.
namespace aurasim {

Outcome apply_line(World& world, const pb::Line& line);

using OnRejected = std::function<void(const NumberedLine&, const std::string& reason)>;

/// Applies the commands among `lines`, in order.
void apply_lines(World& world, std::span<const NumberedLine> lines, const OnRejected& on_rejected);

/// Hears all of a tick, in the order in which it happened.
class TickListener {
public:
    TickListener() = default;
    TickListener(const TickListener&) = delete;
    TickListener& operator=(const TickListener&) = delete;
    virtual ~TickListener() = default;

    virtual void on_events(const World& world, std::span<const Event> events) = 0;

    /// An answer to a query, or a rejection.
    virtual void on_message(const pb::Event& message) = 0;
};

/// Steps 1 to 5 of a tick; the caller advances. With no listener, queries are skipped.
void play_tick(World& world, std::span<const NumberedLine> lines, TickListener* listener);

}  // namespace aurasim

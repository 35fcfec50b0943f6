#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/scenario/scenario.hpp"
#include "sim/world/world.hpp"

/// Applies lines to a world. Scenarios, maps, recordings, journals and clients all change a world through
/// these functions.
namespace aurasim {

Outcome apply_line(World& world, const pb::Line& line);

using OnRejected = std::function<void(const NumberedLine&, const std::string& reason)>;

/// Applies the commands among `lines`, in order.
void apply_lines(World& world, std::span<const NumberedLine> lines, const OnRejected& on_rejected);

/// The same for one of many worlds that play one scenario, each with its own seed. A `seed` line would make
/// them all alike, so the world's own is set again after it.
void apply_lines_with_seed(World& world, std::span<const NumberedLine> lines, std::uint64_t seed,
                           const OnRejected& on_rejected);

/// Receives a tick's events, answers and rejections, in the order in which they happened.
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

/// Applies the commands, simulates the tick and answers the queries. The caller then calls World::advance().
/// With no listener, queries are skipped.
void play_tick(World& world, std::span<const NumberedLine> lines, TickListener* listener);

}  // namespace aurasim

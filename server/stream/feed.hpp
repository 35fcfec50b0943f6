#pragma once

#include <deque>

#include "server/stream/outbox.hpp"
#include "server/stream/shared_snapshot.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// What all subscribers of a match share: the recent ticks' events, so that a client can resume or catch
/// up, and work that need be done only once a tick.
class Feed {
public:
    /// With `is_resumed`, clients may have seen other frames for the same ticks.
    Feed(const World& world, Tick kept_ticks, bool is_resumed = false)
        : kept_ticks_(kept_ticks), epochs_(is_resumed ? 1 : 0) {
        reset(world);
    }

    /// Forgets the history, and takes a new epoch.
    void reset(const World& world);

    /// Takes the events of a simulated tick.
    void publish(const World& world);

    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
    [[nodiscard]] bool is_first_epoch() const { return epochs_ == 1; }
    [[nodiscard]] Tick next_tick() const { return next_tick_; }

    /// Whether every frame from that tick on is kept or is still to come.
    [[nodiscard]] bool reaches_back_to(Tick tick) const {
        return tick <= next_tick_ && next_tick_ - tick <= history_.size();
    }

    Encoded frame(Tick tick, bool packed, Encoding encoding);

    /// Of the coming tick. In a huge world, an earlier one that another client is still reading.
    std::shared_ptr<const SharedSnapshot> snapshot(const World& world);

    /// Of the tick being published.
    std::span<const UnitSummary> units(const World& world);

private:
    std::shared_ptr<const Ruleset> rules_;
    Tick kept_ticks_;
    Tick next_tick_ = 0;
    std::uint64_t epoch_ = 0;
    std::uint64_t epochs_;
    std::deque<std::vector<Event>> history_;
    std::size_t events_kept_ = 0;
    std::array<std::array<Encoded, static_cast<std::size_t>(Encoding::count)>, 2> latest_;
    std::weak_ptr<const SharedSnapshot> snapshot_;
    std::vector<UnitSummary> units_;
    bool units_are_listed_ = false;
};

}  // namespace aurasim

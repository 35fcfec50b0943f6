#pragma once

#include <deque>

#include "server/stream/outbox.hpp"
#include "server/stream/shared_snapshot.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The events of a match's recent ticks, shared by all its subscribers.
///
/// A match can have thousands of subscribers, and some read slowly or reconnect. A queue for each would
/// multiply the memory and the encoding. So the feed keeps one bounded history, and a subscriber holds only
/// its position in it. Nearly all want the newest frame, so that one is cached in each encoding; older frames
/// are encoded on demand.
///
/// The epoch is a random number that names one history. It changes when the world is replaced, so that a
/// client cannot resume into a different history.
class Feed {
public:
    /// `is_resumed` is for a match recovered from a journal: clients may have seen other frames for the same
    /// ticks.
    Feed(const World& world, Tick kept_ticks, bool is_resumed = false)
        : kept_ticks_(kept_ticks), epochs_(is_resumed ? 1 : 0) {
        reset(world);
    }

    /// Forgets the history, and takes a new epoch.
    void reset(const World& world);

    /// Adds the events of the tick that was just simulated, and drops the oldest ticks.
    void publish(const World& world);

    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
    [[nodiscard]] bool is_first_epoch() const { return epochs_ == 1; }
    [[nodiscard]] Tick next_tick() const { return next_tick_; }

    /// Whether every frame from that tick on is kept or is still to come.
    [[nodiscard]] bool reaches_back_to(Tick tick) const {
        return tick <= next_tick_ && next_tick_ - tick <= history_.size();
    }

    /// The frame of a tick that is in the history.
    Encoded frame(Tick tick, bool packed, Encoding encoding);

    /// A snapshot at the start of the coming tick. In a huge world it may be a recent one that another client
    /// is still reading, which saves a copy.
    std::shared_ptr<const SharedSnapshot> snapshot(const World& world);

    /// All units at the tick just published. The list is made once, for all views.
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

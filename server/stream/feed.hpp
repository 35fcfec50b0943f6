#pragma once

#include <deque>

#include "server/runtime/server_limits.hpp"
#include "server/stream/frame_encoder.hpp"
#include "server/stream/shared_snapshot.hpp"
#include "server/stream/view_registry.hpp"
#include "sim/world/world.hpp"

namespace aurasim {

/// The events of a match's recent ticks, shared by all its subscribers.
///
/// A match can have thousands of subscribers, and some read slowly or reconnect. A queue for each would
/// multiply the memory and the encoding. So the feed keeps one bounded history, and a subscriber holds only
/// its position in it. Nearly all want the newest frames, so those are encoded once in each form. Older
/// frames are encoded for each client that asks.
///
/// The epoch is a random number that names one history. It changes when the world is replaced, so that a
/// client cannot resume into a different history.
class Feed {
public:
    /// `is_resumed` is for a match recovered from a journal: clients may have seen other frames for the same
    /// ticks.
    Feed(const World& world, const ServerLimits& limits, bool is_resumed = false)
        : kept_ticks_(limits.resume_ticks), epochs_(is_resumed ? 1 : 0), views_(limits.view_work / 4) {
        reset(world);
    }

    /// Forgets the history, and takes a new epoch.
    void reset(const World& world);

    /// Adds the events of the tick that was just simulated, and drops the oldest ticks.
    void publish(const World& world);

    /// Call it after publish(), once the clients have seen the tick.
    void advance_parked_views(const World& world) {
        if (views_.has_parked()) views_.advance_parked(world, units(world), kept_ticks_);
    }

    [[nodiscard]] ViewRegistry& views() { return views_; }
    [[nodiscard]] Tick kept_ticks() const { return kept_ticks_; }
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
    [[nodiscard]] bool is_first_epoch() const { return epochs_ == 1; }
    [[nodiscard]] Tick next_tick() const { return next_tick_; }

    /// Whether every frame from that tick on is kept or is still to come.
    [[nodiscard]] bool reaches_back_to(Tick tick) const {
        return tick <= next_tick_ && next_tick_ - tick <= history_.size();
    }

    /// The same, for a client that is not following yet. It gets a snapshot in place of a very large frame.
    [[nodiscard]] bool can_resend_from(Tick tick) const {
        return tick >= resend_from_ && reaches_back_to(tick);
    }
    void refuse_to_resend_before(Tick tick) { resend_from_ = std::max(resend_from_, tick); }

    /// Whether the newest frame is encoded in one piece.
    [[nodiscard]] bool newest_frame_is_small() const {
        return history_.back()->events.size() <= FrameEncoder::events_in_a_piece;
    }

    /// The events of a tick that is in the history.
    [[nodiscard]] const std::shared_ptr<const FrameContent>& content(Tick tick) const {
        return history_[history_.size() - (next_tick_ - tick)];
    }

    /// The frame of a tick that is in the history. Other clients may have encoded some or all of it.
    std::shared_ptr<FrameEncoder> frame(Tick tick, bool packed, Encoding encoding);

    /// Frees the encoded frames that no client holds.
    void forget_encoded_frames() { recent_ = {}; }

    /// A snapshot at the start of the coming tick. In a large world it may be a recent one that another
    /// client is still reading. To stay within limits::snapshot_bytes it may evict older ones.
    std::shared_ptr<const SharedSnapshot> snapshot(const World& world);

    /// All units at the tick just published. The list is made once, for all views.
    std::span<const UnitSummary> units(const World& world);

private:
    /// The encoders of one frame: unpacked and packed, in each encoding.
    using Forms =
        std::array<std::array<std::shared_ptr<FrameEncoder>, static_cast<std::size_t>(Encoding::count)>, 2>;

    [[nodiscard]] bool has_room_for_snapshot();

    std::shared_ptr<const Ruleset> rules_;
    Tick kept_ticks_;
    Tick next_tick_ = 0;
    Tick resend_from_ = 0;
    std::uint64_t epoch_ = 0;
    std::uint64_t epochs_;
    ViewRegistry views_;
    std::deque<std::shared_ptr<const FrameContent>> history_;
    std::size_t events_kept_ = 0;
    std::array<Forms, 4> recent_;                          // By tick, modulo its size.
    std::deque<std::weak_ptr<SharedSnapshot>> snapshots_;  // Those that clients read, the oldest first.
    std::weak_ptr<const SharedSnapshot> newest_snapshot_;  // Of this epoch.
    std::vector<UnitSummary> units_;
    bool units_are_listed_ = false;
};

}  // namespace aurasim

#pragma once

#include "server/runtime/metrics.hpp"
#include "server/stream/feed.hpp"
#include "server/stream/tracker.hpp"
#include "server/stream/view.hpp"

namespace aurasim {

/// One client's stream: a snapshot in pieces, then a frame for every tick. Messages are made only as the
/// client takes them, so a slow reader holds a cursor and not a queue.
class Subscription {
public:
    Subscription(const pb::Subscribe& request, Feed& feed, Metrics& metrics);

    /// Why the request makes no sense; empty if it does.
    [[nodiscard]] std::string validate(const Ruleset& rules) const;

    /// Goes on from the tick that was asked for, if that can be done.
    bool resume();

    /// Starts over with a snapshot, whose first piece answers `request_id`.
    void begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id = 0);

    /// Starts over once the snapshot being sent is complete.
    void begin_later(pb::Snapshot::Cause cause);

    /// After Feed::publish(). `room` is how much more may be queued for this client.
    void on_tick(const World& world, Encoding encoding, std::size_t room);

    /// The next message, or none when the client has all there is.
    std::optional<Encoded> next(const World& world, Encoding encoding);

    [[nodiscard]] bool is_caught_up() const {
        return !snapshot_ && !restart_ && own_frames_.empty() && cursor_ == feed_.next_tick();
    }
    [[nodiscard]] bool is_sending_snapshot() const { return snapshot_ || restart_; }

    /// Whether next() would give a frame, and so need not look at the world.
    [[nodiscard]] bool has_frame_ready() const {
        return !is_sending_snapshot() && !is_caught_up() && (view_ || feed_.reaches_back_to(cursor_));
    }

    /// Whether it is still reading a snapshot whose frames are already gone.
    [[nodiscard]] bool has_lost_its_frames() const {
        return snapshot_ && !restart_ && !feed_.reaches_back_to(snapshot_->tick);
    }

    [[nodiscard]] bool wants_status() const { return request_.status(); }
    [[nodiscard]] std::size_t viewed_units() const { return view_ ? view_->units().size() : 0; }
    [[nodiscard]] std::size_t work(const World& world) const { return view_ ? view_->work(world) : 0; }

private:
    pb::Response next_piece();

    pb::Subscribe request_;
    Feed& feed_;
    Metrics& metrics_;
    UnitFilter filter_;
    Tick cursor_ = 0;  // The next frame to make.
    std::optional<pb::Snapshot::Cause> restart_;

    std::shared_ptr<const SharedSnapshot> snapshot_;
    std::size_t entries_sent_ = 0;
    pb::Response piece_start_;
    std::optional<pb::Tracks> first_tracks_;

    // With a filter or tracks, frames are this client's own, and must be made while the tick is at hand.
    std::optional<View> view_;
    Tracker tracker_;
    Outbox own_frames_;
};

}  // namespace aurasim

#pragma once

#include "server/runtime/metrics.hpp"
#include "server/stream/feed.hpp"
#include "server/stream/tracker.hpp"
#include "server/stream/view.hpp"

namespace aurasim {

/// What one subscriber is sent: a snapshot in pieces, then a frame for every tick.
///
/// A slow reader must not make the server queue without bound. So messages are made only as the client takes
/// them, and it holds just a cursor into the Feed. If the feed has dropped the frame at the cursor, the
/// client starts again from a new snapshot.
///
/// A subscription with a filter or tracks is the exception. Its frames depend on the world at each tick, so
/// they are made then and queued. If that queue outgrows the client's room, it too starts again from a
/// snapshot.
class Subscription {
public:
    Subscription(const pb::Subscribe& request, Feed& feed, Metrics& metrics);

    /// Returns what is wrong with the request, or an empty string.
    [[nodiscard]] std::string validate(const Ruleset& rules) const;

    /// Continues from the request's `from_tick` with no snapshot. False if that cannot be done.
    bool resume();

    /// Starts over with a snapshot, whose first piece answers `request_id`.
    void begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id = 0);

    /// Starts over once the snapshot being sent is complete.
    void begin_later(pb::Snapshot::Cause cause);

    /// Call it after Feed::publish(). `room` is how many more bytes may be queued for this client.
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

    /// Whether the client is so slow that the feed has dropped the frames after the snapshot that it is still
    /// reading.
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

    // These three are used only with a filter or tracks.
    std::optional<View> view_;
    Tracker tracker_;
    Outbox own_frames_;
};

}  // namespace aurasim

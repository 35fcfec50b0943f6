#pragma once

#include "server/runtime/metrics.hpp"
#include "server/stream/feed.hpp"
#include "server/stream/outbox.hpp"
#include "server/stream/snapshot_sender.hpp"
#include "server/stream/tracker.hpp"
#include "server/stream/view.hpp"

namespace aurasim {

/// What one subscriber is sent: a snapshot in pieces, then a frame for every tick.
///
/// A slow reader must not make the server queue without bound. So messages are made only as the client takes
/// them, and it holds just a cursor into the Feed. If the feed has dropped the frame at the cursor, the
/// client starts again from a new snapshot.
///
/// A subscription with a filter, tracks, combat or a viewer is the exception. Its frames depend on the world
/// at each tick, so their content is gathered then and queued. If that queue outgrows the client's room, it
/// too starts again from a snapshot.
class Subscription {
public:
    Subscription(const pb::Subscribe& request, Viewer viewer, Feed& feed, Metrics& metrics);

    /// Returns what is wrong with the request, or an empty string.
    [[nodiscard]] std::string validate(const Ruleset& rules) const;

    /// How many units its view would hold; nothing if it has no filter and no tracks.
    [[nodiscard]] std::optional<std::size_t> count_view(const World& world) const {
        return view_ ? std::optional(view_->count_units(world)) : std::nullopt;
    }

    /// Continues from the request's `from_tick` with no snapshot. False if that cannot be done.
    bool resume(const World& world);

    /// The client has gone. Its view is kept for a while, so that it can resume.
    void park();

    /// The request, with other filters.
    [[nodiscard]] pb::Subscribe with_filters(const pb::Refilter& filters) const;

    /// Whether refilter() may be called. Otherwise a new filter needs a new subscription.
    [[nodiscard]] bool can_refilter() const { return view_ && !is_sending_snapshot(); }

    /// Takes another filter, and answers the request after the frames so far.
    void refilter(const World& world, UnitFilter filter, std::uint32_t request_id);

    /// Starts over with a snapshot, whose first piece answers `request_id`.
    void begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id = 0);

    /// Starts over once the snapshot being sent is complete.
    void begin_later(pb::Snapshot::Cause cause);

    /// Call it after Feed::publish(). `room` is how many more bytes may be queued for this client.
    void on_tick(const World& world, std::size_t room);

    /// Does a bounded piece of work towards the next message, and queues that if it is complete. False if
    /// there is nothing to do.
    bool work(const World& world, Encoding encoding, Outbox& outbox);

    [[nodiscard]] bool is_caught_up() const {
        return !is_sending_snapshot() && !encoder_ && own_frames_.empty() && cursor_ == feed_.next_tick();
    }
    [[nodiscard]] bool is_sending_snapshot() const { return sender_ || restart_; }

    /// Whether the client has been given all before `tick`, or all there is, and is not within a snapshot.
    [[nodiscard]] bool has_sent_until(Tick tick) const {
        return !sender_ && !refilter_id_ && sent_until_ >= std::min(tick, feed_.next_tick());
    }

    /// Whether work() would be on a frame, and so need not look at the world.
    [[nodiscard]] bool has_frame_ready() const {
        return !is_sending_snapshot() && !is_caught_up() &&
               (encoder_ || view_ || feed_.reaches_back_to(cursor_));
    }

    /// Whether all that it lacks is the newest frame, which is small and shared with other clients.
    [[nodiscard]] bool has_cheap_frame() const {
        return !view_ && !is_sending_snapshot() && !encoder_ && cursor_ + 1 == feed_.next_tick() &&
               feed_.newest_frame_is_small();
    }

    /// Whether the client is so slow that the feed has dropped the snapshot that it is still reading, or the
    /// frames after it.
    [[nodiscard]] bool has_lost_its_frames() const;

    /// The memory that is held for this client alone.
    [[nodiscard]] std::size_t pinned_bytes() const {
        return view_pin_.bytes() + (encoder_ ? encoder_->pinned_bytes() : 0) +
               (view_ && sender_ ? sender_->snapshot().pinned_bytes() : 0);
    }

    [[nodiscard]] bool wants_status() const { return request_.status(); }
    [[nodiscard]] std::size_t viewed_units() const { return view_ ? view_->units().size() : 0; }
    [[nodiscard]] std::size_t view_work(const World& world) const {
        return view_ ? View::work(world, viewed_units()) : 0;
    }

private:
    bool send_snapshot_piece(Encoding encoding, Outbox& outbox);
    std::shared_ptr<FrameEncoder> take_next_frame(const World& world, Encoding encoding);
    void queue(PendingFrame frame);
    [[nodiscard]] std::unique_ptr<pb::Tracks> tracks_between_ticks(const World& world);
    void forget_frames();
    void count_view_memory();

    pb::Subscribe request_;
    Feed& feed_;
    Metrics& metrics_;
    Tick cursor_ = 0;      // The next frame to make.
    Tick sent_until_ = 0;  // The next frame to go into the outbox.
    std::optional<pb::Snapshot::Cause> restart_;

    std::optional<SnapshotSender> sender_;
    std::shared_ptr<FrameEncoder> encoder_;  // Of the frame before the cursor, or before `own_frames_`.

    // These are used only with a view.
    std::shared_ptr<View> view_;
    Tracker tracker_;
    std::optional<std::uint32_t> refilter_id_;  // Of the request that is still to be answered.
    bool encodes_refilter_ = false;
    std::deque<PendingFrame> own_frames_;
    std::size_t own_frames_bytes_ = 0;
    Pin view_pin_;
};

}  // namespace aurasim

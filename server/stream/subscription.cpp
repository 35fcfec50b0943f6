#include "server/stream/subscription.hpp"

#include <utility>

namespace aurasim {
namespace {

std::size_t memory_bytes(const PendingFrame& frame) {
    return frame.content->memory_bytes() + (frame.tracks ? frame.tracks->SpaceUsedLong() : 0);
}

}  // namespace

Subscription::Subscription(const pb::Subscribe& request, Viewer viewer, Feed& feed, Metrics& metrics)
    : request_(request), feed_(feed), metrics_(metrics), tracker_(request, viewer) {
    UnitFilter filter = UnitFilter::from(request);
    if (filter.admits_all() && request.track_every() == 0 && !request.combat() && !viewer) return;
    view_ = std::make_shared<View>(std::move(filter), viewer, request.combat());
    feed.views().add(view_);
}

std::string Subscription::validate(const Ruleset& rules) const {
    if (request_.track_every() == 0 && (request_.packed_tracks() || request_.track_goals()))
        return "packed_tracks and track_goals need track_every";
    return view_ ? view_->filter().validate(rules) : "";
}

bool Subscription::resume(const World& world) {
    const bool same_history =
        request_.epoch() == 0 ? feed_.is_first_epoch() : request_.epoch() == feed_.epoch();
    const Tick from = request_.from_tick();
    if (!request_.has_from_tick() || !same_history) return false;
    if (!view_) {
        cursor_ = sent_until_ = from;
        return feed_.can_resend_from(from);
    }
    std::shared_ptr<View> earlier = feed_.views().copy_of(*view_, from, feed_.next_tick());
    if (!earlier) return false;
    feed_.views().add(view_ = std::move(earlier));
    for (cursor_ = sent_until_ = from; cursor_ < feed_.next_tick(); ++cursor_) {
        // Tracks are not kept, so the last frame has them in full.
        const bool is_last = cursor_ + 1 == feed_.next_tick();
        queue({view_->history().frame(cursor_), is_last ? tracks_between_ticks(world) : nullptr});
    }
    return true;
}

void Subscription::park() {
    if (view_ && !restart_) feed_.views().park(view_, later(feed_.next_tick(), feed_.kept_ticks()));
}

pb::Subscribe Subscription::with_filters(const pb::Refilter& filters) const {
    pb::Subscribe request = request_;
    request.clear_from_tick();
    request.clear_region();
    if (filters.has_region()) *request.mutable_region() = filters.region();
    *request.mutable_owners() = filters.owners();
    *request.mutable_units() = filters.units();
    return request;
}

void Subscription::refilter(const World& world, UnitFilter filter, std::uint32_t request_id) {
    std::vector<Event> events = view_->refilter(world, std::move(filter));
    tracker_.note_removals(events);
    refilter_id_ = request_id;
    queue({std::make_shared<const FrameContent>(FrameContent{world.tick(), std::move(events)}),
           tracks_between_ticks(world), request_id});
}

std::unique_ptr<pb::Tracks> Subscription::tracks_between_ticks(const World& world) {
    if (request_.track_every() == 0 || viewed_units() > limits::viewed_units) return nullptr;
    return tracker_.changes(world, view_->units(), world.tick());
}

void Subscription::queue(PendingFrame frame) {
    own_frames_bytes_ += memory_bytes(frame);
    own_frames_.push_back(std::move(frame));
    count_view_memory();
}

void Subscription::begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id) {
    auto snapshot =
        view_ ? std::make_shared<const SharedSnapshot>(world, view_->start(world)) : feed_.snapshot(world);
    cursor_ = sent_until_ = snapshot->tick();
    restart_.reset();
    if (cause == pb::Snapshot::CAUSE_FELL_BEHIND) ++metrics_.resyncs;

    pb::Response first;
    first.set_id(std::exchange(refilter_id_, std::nullopt).value_or(request_id));
    first.mutable_snapshot()->set_tick(cursor_);
    first.mutable_snapshot()->set_cause(cause);
    first.mutable_snapshot()->set_epoch(feed_.epoch());
    tracker_.forget();
    sender_.emplace(std::move(snapshot), std::move(first), tracks_between_ticks(world));
    forget_frames();
}

void Subscription::begin_later(pb::Snapshot::Cause cause) {
    restart_ = cause;
    if (cause == pb::Snapshot::CAUSE_WORLD_REPLACED) sent_until_ = 0;
    forget_frames();
}

void Subscription::forget_frames() {
    encoder_.reset();
    own_frames_.clear();
    own_frames_bytes_ = 0;
    count_view_memory();
}

void Subscription::count_view_memory() {
    if (!view_) return;
    // The last piece of a snapshot waits with its tracks, which are about as large as the tracker.
    const std::size_t trackers = sender_ ? 2 : 1;
    view_pin_.resize(own_frames_bytes_ + trackers * tracker_.memory_bytes() +
                     (viewed_units() + 3 * view_->filter().units.size()) * sizeof(UnitId) +
                     view_->history().memory_bytes());
}

void Subscription::on_tick(const World& world, std::size_t room) {
    if (!view_ || restart_) return;
    if (own_frames_bytes_ > room) return begin_later(pb::Snapshot::CAUSE_FELL_BEHIND);
    PendingFrame frame{view_->advance(world, feed_.units(world), feed_.kept_ticks())};
    ++cursor_;
    if (request_.track_every() != 0) {
        tracker_.note_removals(frame.content->events);
        if (world.tick() % request_.track_every() == 0)
            frame.tracks = tracker_.changes(world, view_->units(), cursor_);
    }
    queue(std::move(frame));
}

bool Subscription::work(const World& world, Encoding encoding, Outbox& outbox) {
    if (is_caught_up()) return false;
    if (!sender_ && !has_frame_ready()) begin(world, restart_.value_or(pb::Snapshot::CAUSE_FELL_BEHIND));
    if (sender_) return send_snapshot_piece(encoding, outbox);

    if (!encoder_) encoder_ = take_next_frame(world, encoding);
    if (!encoder_->advance()) return true;
    if (const std::optional<Encoded> frame = std::exchange(encoder_, nullptr)->frame()) {
        outbox.push(*frame);
        if (encodes_refilter_) {
            refilter_id_.reset();
            return true;
        }
        ++sent_until_;
        ++metrics_.frames;
    } else {
        // The new snapshot must come from after that frame.
        if (!view_) feed_.refuse_to_resend_before(cursor_);
        begin_later(pb::Snapshot::CAUSE_FELL_BEHIND);
    }
    return true;
}

bool Subscription::send_snapshot_piece(Encoding encoding, Outbox& outbox) {
    const std::optional<pb::Response> piece = sender_ ? sender_->next_piece() : std::nullopt;
    if (!piece) return false;
    outbox.push(Encoded::from(*piece, encoding));
    if (!piece->snapshot().more()) sender_.reset();
    return true;
}

std::shared_ptr<FrameEncoder> Subscription::take_next_frame(const World& world, Encoding encoding) {
    if (!view_) return feed_.frame(cursor_++, request_.packed(), encoding);
    PendingFrame frame = std::move(own_frames_.front());
    encodes_refilter_ = frame.request_id.has_value();
    own_frames_.pop_front();
    own_frames_bytes_ -= memory_bytes(frame);
    count_view_memory();
    return std::make_shared<FrameEncoder>(world.rules(), std::move(frame), request_.packed(), encoding);
}

bool Subscription::has_lost_its_frames() const {
    if (!sender_) return false;
    return !sender_->snapshot().picture() ||
           (!restart_ && !feed_.reaches_back_to(sender_->snapshot().tick()));
}

}  // namespace aurasim

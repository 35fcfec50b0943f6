#include "server/stream/subscription.hpp"

#include <utility>

namespace aurasim {
namespace {

std::size_t memory_bytes(const FrameContent& frame) {
    return sizeof(frame) + frame.events.capacity() * sizeof(Event) +
           (frame.tracks ? frame.tracks->SpaceUsedLong() : 0);
}

}  // namespace

Subscription::Subscription(const pb::Subscribe& request, Feed& feed, Metrics& metrics)
    : request_(request), feed_(feed), metrics_(metrics) {
    if (request.has_region()) filter_.region = request.region();
    filter_.owners.assign(request.owners().begin(), request.owners().end());
    filter_.units.assign(request.units().begin(), request.units().end());
    std::ranges::sort(filter_.owners);
    filter_.owners.erase(std::unique(filter_.owners.begin(), filter_.owners.end()), filter_.owners.end());
    std::ranges::sort(filter_.units);
    if (!filter_.admits_all() || request.track_every() != 0) view_.emplace(filter_);
}

std::string Subscription::validate(const Ruleset& rules) const {
    return filter_.validate(rules);
}

bool Subscription::resume() {
    const bool same_history =
        request_.epoch() == 0 ? feed_.is_first_epoch() : request_.epoch() == feed_.epoch();
    if (!request_.has_from_tick() || view_ || !same_history || !feed_.can_resend_from(request_.from_tick())) {
        return false;
    }
    cursor_ = sent_until_ = request_.from_tick();
    return true;
}

void Subscription::begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id) {
    auto snapshot =
        view_ ? std::make_shared<const SharedSnapshot>(world, view_->start(world)) : feed_.snapshot(world);
    cursor_ = sent_until_ = snapshot->tick();
    restart_.reset();
    if (cause == pb::Snapshot::CAUSE_FELL_BEHIND) ++metrics_.resyncs;

    pb::Response first;
    first.set_id(request_id);
    first.mutable_snapshot()->set_tick(cursor_);
    first.mutable_snapshot()->set_cause(cause);
    first.mutable_snapshot()->set_epoch(feed_.epoch());
    std::optional<pb::Tracks> tracks;
    if (view_ && request_.track_every() != 0 && viewed_units() <= limits::viewed_units) {
        tracker_ = {};
        tracker_.write_changes(world, view_->units(), tracks.emplace());
    }
    sender_.emplace(std::move(snapshot), std::move(first), std::move(tracks));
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
    // The last piece of a snapshot waits with its tracks, which are about as large as the tracker.
    const std::size_t trackers = sender_ ? 2 : 1;
    view_pin_.resize(own_frames_bytes_ + trackers * tracker_.memory_bytes() +
                     (viewed_units() + 3 * filter_.units.size()) * sizeof(UnitId));
}

void Subscription::on_tick(const World& world, std::size_t room) {
    if (!view_ || restart_) return;
    if (own_frames_bytes_ > room) return begin_later(pb::Snapshot::CAUSE_FELL_BEHIND);
    auto frame =
        std::make_shared<FrameContent>(FrameContent{cursor_++, view_->advance(world, feed_.units(world))});
    if (request_.track_every() != 0) {
        tracker_.note_removals(frame->events);
        if (world.tick() % request_.track_every() == 0) {
            frame->tracks = std::make_unique<pb::Tracks>();
            tracker_.write_changes(world, view_->units(), *frame->tracks);
        }
    }
    own_frames_bytes_ += memory_bytes(*frame);
    own_frames_.push_back(std::move(frame));
    count_view_memory();
}

bool Subscription::work(const World& world, Encoding encoding, Outbox& outbox) {
    if (is_caught_up()) return false;
    if (!sender_ && !has_frame_ready()) begin(world, restart_.value_or(pb::Snapshot::CAUSE_FELL_BEHIND));
    if (sender_) return send_snapshot_piece(encoding, outbox);

    if (!encoder_) encoder_ = take_next_frame(world, encoding);
    if (!encoder_->advance()) return true;
    if (const std::optional<Encoded> frame = std::exchange(encoder_, nullptr)->frame()) {
        outbox.push(*frame);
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
    std::shared_ptr<const FrameContent> frame = std::move(own_frames_.front());
    own_frames_.pop_front();
    own_frames_bytes_ -= memory_bytes(*frame);
    count_view_memory();
    return std::make_shared<FrameEncoder>(world.rules(), std::move(frame), request_.packed(), encoding);
}

bool Subscription::has_lost_its_frames() const {
    if (!sender_) return false;
    return !sender_->snapshot().picture() ||
           (!restart_ && !feed_.reaches_back_to(sender_->snapshot().tick()));
}

}  // namespace aurasim

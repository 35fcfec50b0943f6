#include "server/stream/subscription.hpp"

#include <utility>

#include "server/stream/frame.hpp"

namespace aurasim {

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
    if (!request_.has_from_tick() || view_ || !same_history || !feed_.reaches_back_to(request_.from_tick())) {
        return false;
    }
    cursor_ = request_.from_tick();
    return true;
}

void Subscription::begin(const World& world, pb::Snapshot::Cause cause, std::uint32_t request_id) {
    snapshot_ = view_ ? std::make_shared<const SharedSnapshot>(
                            SharedSnapshot{world.tick(), world.rules(), view_->start(world)})
                      : feed_.snapshot(world);
    cursor_ = snapshot_->tick;
    entries_sent_ = 0;
    restart_.reset();
    own_frames_.clear();
    piece_start_.set_id(request_id);
    piece_start_.mutable_snapshot()->set_tick(cursor_);
    piece_start_.mutable_snapshot()->set_cause(cause);
    piece_start_.mutable_snapshot()->set_epoch(feed_.epoch());
    if (cause == pb::Snapshot::CAUSE_FELL_BEHIND) ++metrics_.resyncs;
    if (request_.track_every() == 0 || viewed_units() > limits::viewed_units) return;
    tracker_ = {};
    tracker_.write_changes(world, view_->units(), first_tracks_.emplace());
}

void Subscription::begin_later(pb::Snapshot::Cause cause) {
    restart_ = cause;
    own_frames_.clear();
}

void Subscription::on_tick(const World& world, Encoding encoding, std::size_t room) {
    if (!view_ || restart_) return;
    if (own_frames_.weight() > room) return begin_later(pb::Snapshot::CAUSE_FELL_BEHIND);
    const std::vector<Event> events = view_->advance(world, feed_.units(world));
    pb::Response response = make_frame(*world.rules(), cursor_++, events, request_.packed());
    if (request_.track_every() != 0) {
        tracker_.note_removals(events);
        if (world.tick() % request_.track_every() == 0) {
            tracker_.write_changes(world, view_->units(), *response.mutable_frame()->mutable_tracks());
        }
    }
    own_frames_.push(Encoded::from(response, encoding));
}

std::optional<Encoded> Subscription::next(const World& world, Encoding encoding) {
    if (!snapshot_ && !restart_ && !view_ && !feed_.reaches_back_to(cursor_)) {
        restart_ = pb::Snapshot::CAUSE_FELL_BEHIND;
    }
    if (!snapshot_ && restart_) begin(world, *restart_);
    if (snapshot_) return Encoded::from(next_piece(), encoding);
    if (is_caught_up()) return std::nullopt;
    ++metrics_.frames;
    return view_ ? own_frames_.pop() : feed_.frame(cursor_++, request_.packed(), encoding);
}

pb::Response Subscription::next_piece() {
    constexpr std::size_t entries_in_a_piece = 2000;
    pb::Response response = piece_start_;
    piece_start_.set_id(0);
    pb::Snapshot& piece = *response.mutable_snapshot();
    const Picture& picture = snapshot_->picture;
    const std::size_t buffs_from = picture.units.size();
    const std::size_t effects_from = buffs_from + picture.buffs.size();
    const std::size_t total = effects_from + picture.effects.size();
    for (const std::size_t end = std::min(total, entries_sent_ + entries_in_a_piece); entries_sent_ < end;
         ++entries_sent_) {
        if (entries_sent_ < buffs_from) {
            to_proto(picture.units[entries_sent_], *piece.add_units());
        } else if (entries_sent_ < effects_from) {
            to_proto(*snapshot_->rules, picture.buffs[entries_sent_ - buffs_from], *piece.add_buffs());
        } else {
            to_proto(*snapshot_->rules, picture.effects[entries_sent_ - effects_from], *piece.add_effects());
        }
    }
    piece.set_more(entries_sent_ < total);
    if (piece.more()) return response;
    if (first_tracks_) *piece.mutable_tracks() = *std::exchange(first_tracks_, std::nullopt);
    snapshot_.reset();
    return response;
}

}  // namespace aurasim

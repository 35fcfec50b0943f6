#include "server/stream/feed.hpp"

#include <random>
#include <utility>

namespace aurasim {

void Feed::reset(const World& world) {
    rules_ = world.rules();
    next_tick_ = resend_from_ = world.tick();
    // Opening the system's source of randomness would cost more than the rest of a fork.
    thread_local std::mt19937 random(std::random_device{}());
    epoch_ = std::uint64_t{random()} + 1;
    ++epochs_;
    views_.break_off_all();
    history_.clear();
    events_kept_ = 0;
    forget_encoded_frames();
    newest_snapshot_.reset();
}

void Feed::publish(const World& world) {
    const auto frame = std::make_shared<FrameContent>(
        FrameContent{next_tick_, {world.events().begin(), world.events().end()}});
    // Only views pass on Combat events.
    if (world.tells_combat()) std::erase_if(frame->events, is_combat);
    const std::span<const Event> events = frame->events;
    history_.push_back(frame);
    events_kept_ += events.size();
    recent_.at(next_tick_++ % recent_.size()) = {};
    units_are_listed_ = false;
    if (events.size() >
        std::max(limits::resent_frame_events, world.unit_count() / limits::units_per_resent_event))
        refuse_to_resend_before(next_tick_);

    // A larger world keeps more events: its snapshot takes longer to send, and the frames after it must still
    // be here by then.
    const std::size_t most_events =
        std::max(limits::kept_events, limits::kept_events_per_unit * world.unit_count());
    while (history_.size() > 1 && (history_.size() > kept_ticks_ || events_kept_ > most_events)) {
        events_kept_ -= history_.front()->events.size();
        history_.pop_front();
    }
}

std::shared_ptr<FrameEncoder> Feed::frame(Tick tick, bool packed, Encoding encoding) {
    const std::size_t age = next_tick_ - tick;
    const auto make = [&] {
        return std::make_shared<FrameEncoder>(rules_, PendingFrame{content(tick)}, packed, encoding);
    };
    if (age > recent_.size()) return make();
    std::shared_ptr<FrameEncoder>& shared =
        recent_.at(tick % recent_.size()).at(packed ? 1 : 0).at(static_cast<std::size_t>(encoding));
    if (!shared) shared = make();
    return shared;
}

bool Feed::has_room_for_snapshot() {
    std::erase_if(snapshots_, [](const auto& each) { return each.expired(); });
    if (snapshots_.size() < 2) return true;
    // The next will be about as large as the last.
    std::size_t bytes = snapshots_.back().lock()->pinned_bytes();
    for (const auto& each : snapshots_) bytes += each.lock()->pinned_bytes();
    return bytes <= limits::snapshot_bytes;
}

std::shared_ptr<const SharedSnapshot> Feed::snapshot(const World& world) {
    constexpr std::size_t huge_world = 200'000;
    if (std::shared_ptr<const SharedSnapshot> newest = newest_snapshot_.lock()) {
        const std::size_t age = next_tick_ - newest->tick();
        const bool is_recent = can_resend_from(newest->tick()) && 2 * age < history_.size();
        if (age == 0 || (is_recent && (world.unit_count() >= huge_world || !has_room_for_snapshot())))
            return newest;
    }
    for (; !has_room_for_snapshot(); snapshots_.pop_front()) snapshots_.front().lock()->evict();

    // Some of the coming tick's commands may be applied already. Their events will be in that tick's frame,
    // so they are undone in the snapshot.
    Picture picture = world.picture();
    picture.undo(world.events());
    auto made = std::make_shared<SharedSnapshot>(world, std::move(picture));
    snapshots_.push_back(made);
    newest_snapshot_ = made;
    return made;
}

std::span<const UnitSummary> Feed::units(const World& world) {
    if (!std::exchange(units_are_listed_, true)) world.list_units(units_);
    return units_;
}

}  // namespace aurasim

#include "server/stream/feed.hpp"

#include <random>
#include <utility>

#include "server/stream/frame.hpp"

namespace aurasim {

void Feed::reset(const World& world) {
    rules_ = world.rules();
    next_tick_ = world.tick();
    epoch_ = std::uint64_t{std::random_device()()} + 1;
    ++epochs_;
    history_.clear();
    events_kept_ = 0;
    latest_ = {};
    snapshot_.reset();
}

void Feed::publish(const World& world) {
    history_.emplace_back(world.events().begin(), world.events().end());
    events_kept_ += history_.back().size();
    ++next_tick_;
    latest_ = {};
    units_are_listed_ = false;

    // A larger world keeps more events: its snapshot takes longer to send, and the frames after it must still
    // be here by then.
    const std::size_t most_events = std::max<std::size_t>(100'000, 3 * world.unit_count());
    while (history_.size() > 1 && (history_.size() > kept_ticks_ || events_kept_ > most_events)) {
        events_kept_ -= history_.front().size();
        history_.pop_front();
    }
}

Encoded Feed::frame(Tick tick, bool packed, Encoding encoding) {
    const auto encode = [&] {
        return Encoded::from(
            make_frame(*rules_, tick, history_[history_.size() - (next_tick_ - tick)], packed), encoding);
    };
    if (tick + 1 != next_tick_) return encode();
    Encoded& shared = latest_.at(packed ? 1 : 0).at(static_cast<std::size_t>(encoding));
    if (!shared.bytes) shared = encode();
    return shared;
}

std::shared_ptr<const SharedSnapshot> Feed::snapshot(const World& world) {
    constexpr std::size_t huge_world = 200'000;
    std::shared_ptr<const SharedSnapshot> known = snapshot_.lock();
    if (known &&
        (known->tick == next_tick_ ||
         (world.unit_count() >= huge_world && std::size_t{next_tick_ - known->tick} * 2 < history_.size()))) {
        return known;
    }

    // Some of the coming tick's commands may be applied already. Their events will be in that tick's frame,
    // so they are undone in the snapshot.
    auto made =
        std::make_shared<SharedSnapshot>(SharedSnapshot{world.tick(), world.rules(), world.picture()});
    made->picture.undo(world.events());
    snapshot_ = made;
    return made;
}

std::span<const UnitSummary> Feed::units(const World& world) {
    if (!std::exchange(units_are_listed_, true)) world.list_units(units_);
    return units_;
}

}  // namespace aurasim

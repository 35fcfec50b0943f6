#include "server/stream/view_history.hpp"

#include <algorithm>

#include "sim/base/digest.hpp"

namespace aurasim {
namespace {

std::uint64_t digest_of_units(std::span<const UnitId> units) {
    return hash_bytes({reinterpret_cast<const char*>(units.data()), units.size_bytes()});
}

}  // namespace

void ViewHistory::restart(Tick tick, std::span<const UnitId> units) {
    break_off();
    first_tick_ = next_tick_ = tick;
    first_digest_ = digest_of_units(units);
}

void ViewHistory::add(std::shared_ptr<const FrameContent> frame, std::span<const UnitId> units,
                      Tick kept_ticks) {
    next_tick_ = frame->tick + 1;
    first_tick_ = std::max(first_tick_, next_tick_ - std::min(next_tick_, kept_ticks));
    if (!frame->events.empty()) {
        bytes_ += frame->memory_bytes();
        entries_.push_back({std::move(frame), digest_of_units(units)});
    }
    // Past this, a snapshot is smaller than the frames.
    const std::size_t most_bytes = std::max(32 * limits::kibibyte, 16 * sizeof(Event) * units.size());
    for (; !entries_.empty() && (entries_.front().frame->tick < first_tick_ || bytes_ > most_bytes);
         entries_.pop_front()) {
        first_tick_ = std::max(first_tick_, entries_.front().frame->tick + 1);
        first_digest_ = entries_.front().digest_after;
        bytes_ -= entries_.front().frame->memory_bytes();
    }
}

std::deque<ViewHistory::Entry>::const_iterator ViewHistory::first_from(Tick tick) const {
    return std::ranges::lower_bound(entries_, tick, {}, [](const Entry& entry) { return entry.frame->tick; });
}

std::optional<std::uint64_t> ViewHistory::digest_at(Tick from, Tick next_tick) const {
    if (next_tick_ != next_tick || from < first_tick_ || from > next_tick) return std::nullopt;
    const auto after = first_from(from);
    return after == entries_.begin() ? first_digest_ : std::prev(after)->digest_after;
}

std::shared_ptr<const FrameContent> ViewHistory::frame(Tick tick) const {
    const auto found = first_from(tick);
    return found != entries_.end() && found->frame->tick == tick
               ? found->frame
               : std::make_shared<const FrameContent>(FrameContent{tick, {}});
}

}  // namespace aurasim

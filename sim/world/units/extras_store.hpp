#pragma once

#include <array>
#include <deque>

#include "sim/model/values.hpp"
#include "sim/world/units/timer_queue.hpp"
#include "sim/world/units/unit_records.hpp"

namespace aurasim {

/// What a unit can be woken for. Each is a step of the tick.
enum class Timer : std::uint8_t { pulse, expiry };

/// The UnitExtras of the few units that have any, with their timers. Use it through state/extras.hpp.
///
/// A record is large, and most worlds need none. So a unit only holds the id of one, and a flag in its Body.
class ExtrasStore {
public:
    /// A record with the defaults and no timers. References to the others stay valid.
    ExtrasId add(UnitRef unit);
    /// The record must be back at the defaults.
    void release(ExtrasId id);

    UnitExtras& operator[](ExtrasId id) { return records_[id]; }
    const UnitExtras& operator[](ExtrasId id) const { return records_[id]; }

    /// A unit may be woken too early, but never too late.
    void wake_no_later_than(ExtrasId id, Timer timer, Tick tick) { queue(timer).set_no_later_than(id, tick); }
    /// Replaces `units` with those whose timer is due, by ascending id, and clears those timers.
    void take_due(Timer timer, Tick now, std::vector<UnitRef>& units);

private:
    TimerQueue& queue(Timer timer) { return timers_.at(static_cast<std::size_t>(timer)); }

    std::deque<UnitExtras> records_;
    std::vector<UnitRef> units_;  // One for each record.
    std::vector<ExtrasId> free_;
    std::array<TimerQueue, 2> timers_;
};

}  // namespace aurasim

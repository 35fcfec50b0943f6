#include "sim/world/units/extras_store.hpp"

#include <algorithm>

namespace aurasim {

ExtrasId ExtrasStore::add(UnitRef unit) {
    if (free_.empty()) {
        free_.push_back(static_cast<ExtrasId>(records_.size()));
        records_.emplace_back();
        units_.emplace_back();
    }
    const ExtrasId id = free_.back();
    free_.pop_back();
    units_[id] = unit;
    return id;
}

void ExtrasStore::release(ExtrasId id) {
    for (TimerQueue& timers : timers_) timers.cancel(id);
    free_.push_back(id);
}

void ExtrasStore::take_due(Timer timer, Tick now, std::vector<UnitRef>& units) {
    units.clear();
    queue(timer).take_due(now, [&](ExtrasId id) { units.push_back(units_[id]); });
    std::ranges::sort(units);
}

}  // namespace aurasim

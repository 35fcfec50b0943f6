#pragma once

#include <algorithm>
#include <cstdint>

#include "server/runtime/clock.hpp"
#include "sim/base/tick.hpp"

namespace aurasim {

/// Says when each tick is due. Every deadline is counted from one origin, so rounding errors do not add up to
/// drift. A late tick stays due until it is played.
class TickSchedule {
public:
    /// The next tick is due one period from `now`.
    void restart(Time now, double speed) {
        origin_ = now;
        period_s_ = frametime_ms / 1000.0 / speed;
        played_ = 0;
    }

    [[nodiscard]] Time deadline() const {
        return origin_ + seconds(period_s_ * static_cast<double>(played_ + 1));
    }
    void count_tick() { ++played_; }

    /// Whether the tick just counted ended after the next was due. At high speeds a tick gets at least 20 ms,
    /// since shorter delays come from the operating system.
    [[nodiscard]] bool overran(Time now) const {
        return now > deadline() + std::max(Duration::zero(), seconds(0.02 - period_s_));
    }

private:
    Time origin_;
    double period_s_ = 0;
    std::uint64_t played_ = 0;
};

}  // namespace aurasim

#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "server/match/match_options.hpp"
#include "server/runtime/clock.hpp"
#include "sim/base/limits.hpp"
#include "sim/base/tick.hpp"

namespace aurasim {

/// Says whether a match runs in real time, and when each tick is due. Every deadline is counted from one
/// origin, so rounding errors do not add up to drift. A late tick stays due until it is played.
class TickSchedule {
public:
    explicit TickSchedule(const MatchOptions& options)
        : speed_(options.resumed_speed.value_or(options.speed)),
          paused_(options.paused),
          held_(options.held) {}

    /// The next tick is due one period from `now`.
    void restart(Time now) {
        origin_ = now;
        played_ = 0;
        own_lag_ = {};
    }

    [[nodiscard]] double speed() const { return speed_; }
    void set_speed(double speed, Time now) {
        if (speed != speed_) restart(now);
        speed_ = speed;
    }

    /// A hold is a pause that is not journaled; see MatchOptions::held. To resume ends both.
    [[nodiscard]] bool is_paused() const { return paused_; }
    [[nodiscard]] bool stands_still() const { return paused_ || held_; }
    void pause() {
        paused_ = true;
        ++pauses_;
    }
    void resume(Time now) {
        release(now);
        if (std::exchange(paused_, false)) restart(now);
    }
    void hold() { held_ = true; }
    void release(Time now) {
        if (std::exchange(held_, false)) restart(now);
    }

    /// How often pause() was called.
    [[nodiscard]] std::uint64_t pauses() const { return pauses_; }

    [[nodiscard]] Time deadline() const {
        return origin_ + seconds(period_s() * static_cast<double>(played_ + 1));
    }
    void count_tick(Duration took) {
        ++played_;
        // One long tick, such as a huge spawn or a suspended process, must not count as a lasting lag.
        const Duration counted = std::min<Duration>(took, std::chrono::seconds(limits::counted_tick_seconds));
        const Duration allowed = seconds(std::max(period_s(), frametime_ms / 1000.0));
        own_lag_ = std::max(Duration::zero(), own_lag_ + counted - allowed);
    }

    /// How far the time of its own ticks has put the match behind. A match that is sped up counts as behind
    /// only if it is slower than real time.
    [[nodiscard]] Duration own_lag() const { return own_lag_; }

    /// Whether the tick just counted ended after the next was due. At high speeds a tick gets at least 20 ms,
    /// since shorter delays come from the operating system.
    [[nodiscard]] bool overran(Time now) const {
        return now > deadline() + std::max(Duration::zero(), seconds(0.02 - period_s()));
    }

private:
    [[nodiscard]] double period_s() const { return frametime_ms / 1000.0 / speed_; }

    double speed_;
    bool paused_;
    bool held_;
    std::uint64_t pauses_ = 0;
    Time origin_;
    Duration own_lag_{};
    std::uint64_t played_ = 0;
};

}  // namespace aurasim

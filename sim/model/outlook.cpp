#include "sim/model/outlook.hpp"

#include <algorithm>

namespace aurasim {
namespace {

/// Later than any pool can take to fill. Ticks in this file are counted from now.
constexpr Wide for_ever = Wide{1} << 110;

Amount in_seconds(Wide ticks) {
    return Amount::from_raw(std::min<Wide>(ticks, Amount::raw_limit) * (Amount::scale / ticks_per_second));
}

Wide divide_up(Wide amount, Wide divisor) {
    return (amount + divisor - 1) / divisor;
}

/// The daylight of the coming ticks, as a cycle that starts at dawn.
struct DayCycle {
    Wide length = 1;
    Wide day_ticks = 0;
    Wide since_dawn = 0;

    [[nodiscard]] bool changes() const { return day_ticks > 0 && day_ticks < length; }
    [[nodiscard]] bool is_day(Wide tick) const { return (since_dawn + tick) % length < day_ticks; }

    /// The first tick after `tick` that has the other daylight.
    [[nodiscard]] Wide next_change(Wide tick) const {
        return tick + (is_day(tick) ? day_ticks : length) - (since_dawn + tick) % length;
    }
};

DayCycle cycle_from(const Constants& constants, const ClockSetting& clock, Tick next_tick) {
    const ClockReading reading(constants, clock, next_tick);
    if (clock.frozen) return {.day_ticks = reading.is_day() ? 1 : 0};
    const Wide whole_day = reading.scaled(constants.day_hours);
    const Wide step = reading.step();
    const Wide dawn = std::clamp<Wide>(reading.scaled(constants.dawn), 0, whole_day);
    const Wide dusk = std::clamp<Wide>(reading.scaled(constants.dusk), 0, whole_day);
    const Wide past_dawn = (reading.time() - dawn + whole_day) % whole_day;
    const Wide daytime = dusk - dawn - past_dawn % step;
    return {.length = std::max<Wide>(1, divide_rounded(whole_day, step)),
            .day_ticks = divide_up(std::max<Wide>(daytime, 0), step),
            .since_dawn = past_dawn / step};
}

/// The greatest value at which the pool counts as empty.
std::int64_t empty_at(const PoolNow& pool) {
    return std::max<std::int64_t>(pool.least.raw() - 1, 0);
}

/// Follows a pool through stretches of ticks that each have one rate. It counts the pool's value from
/// empty_at().
class PoolFollower {
public:
    PoolFollower(const PoolNow& pool, DayCycle cycle)
        : is_life_(pool.is_life),
          maximum_(pool.maximum.raw() - empty_at(pool)),
          cycle_(cycle),
          value_(pool.value.raw() - empty_at(pool)),
          per_second_(pool.per_second) {}

    void follow_until(Wide end) {
        if (!per_second_.varies() || !cycle_.changes()) return follow_stretch(end);
        follow_stretch(std::min(end, cycle_.next_change(ticks_)));
        while (ticks_ < end && !has_died()) follow_days(end);
    }

    void lose_rate(ByDaylight<Amount> lost) {
        per_second_ = by_daylight([&](bool day) { return per_second_[day] - lost[day]; });
    }

    void die() {
        if (is_life_ && !has_died()) outlook_.seconds_until_empty = in_seconds(ticks_);
    }

    [[nodiscard]] const Outlook& outlook() const { return outlook_; }

private:
    [[nodiscard]] bool has_died() const { return is_life_ && outlook_.seconds_until_empty; }

    /// Follows one day and night. Then it skips the days that must go the same way, which may be millions.
    void follow_days(Wide end) {
        const Wide first = value_;
        follow_stretch(std::min(end, cycle_.next_change(ticks_)));
        const Wide middle = value_;
        follow_stretch(std::min(end, cycle_.next_change(ticks_)));
        const Wide gain = value_ - first;
        const auto [lowest, highest] = std::minmax({first, middle, value_});

        Wide days = (end - ticks_) / cycle_.length;
        if (gain != 0) {
            // The gain repeats only while the pool is never full or empty.
            if (lowest == 0 || highest == maximum_) return;
            days = std::min(days, gain > 0 ? (maximum_ - highest - 1) / gain : (lowest - 1) / -gain);
        }
        value_ += days * gain;
        ticks_ += days * cycle_.length;
    }

    /// Goes on until `end` at the rate of the present daylight.
    void follow_stretch(Wide end) {
        if (has_died() || end <= ticks_) return;
        const Wide step = per_second_[cycle_.is_day(ticks_)].per_tick().raw();
        const Wide bound = step < 0 ? 0 : maximum_;
        Wide needed = value_ == bound ? 0 : for_ever * 2;
        if (step != 0) needed = step < 0 ? divide_up(value_, -step) : divide_up(maximum_ - value_, step);
        if (ticks_ + needed <= end) {
            std::optional<Amount>& time =
                step < 0 ? outlook_.seconds_until_empty : outlook_.seconds_until_full;
            if (!time) time = in_seconds(ticks_ + needed);
            value_ = bound;
        } else {
            value_ += step * (end - ticks_);
        }
        ticks_ = end;
    }

    bool is_life_;
    Wide maximum_;
    DayCycle cycle_;
    Wide value_;
    ByDaylight<Amount> per_second_;
    Wide ticks_ = 0;
    Outlook outlook_;
};

}  // namespace

Outlook look_ahead(PoolNow pool, const Constants& constants, const ClockSetting& clock, Tick next_tick) {
    const auto end_of = [&](Tick last_tick) { return Wide{last_tick} + 1 - next_tick; };
    std::ranges::sort(pool.ending, {}, &EndingRate::last_tick);

    PoolFollower follower(pool, cycle_from(constants, clock, next_tick));
    for (const EndingRate& rate : pool.ending) {
        if (rate.last_tick >= pool.lives_through) break;
        follower.follow_until(end_of(rate.last_tick));
        follower.lose_rate(rate.per_second);
    }
    if (pool.lives_through == never) {
        follower.follow_until(for_ever);
    } else {
        follower.follow_until(end_of(pool.lives_through));
        follower.die();
    }
    return follower.outlook();
}

}  // namespace aurasim

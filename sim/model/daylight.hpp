#pragma once

#include "sim/model/values.hpp"

/// Day and night.
namespace aurasim {

/// One value for the night and one for the day. With both at hand, dusk and dawn need not visit any unit.
template <class Value>
struct ByDaylight {
    Value night{};
    Value day{};

    constexpr const Value& operator[](bool is_day) const { return is_day ? day : night; }
    [[nodiscard]] constexpr bool varies() const { return night != day; }
    bool operator==(const ByDaylight&) const = default;
};

/// Calls `rule(is_day)` for the night and for the day.
template <class Rule>
constexpr auto by_daylight(Rule rule) {
    return ByDaylight<decltype(rule(true))>{rule(false), rule(true)};
}

/// The clock at one tick, counted from its last setting. It is day from Dawn up to Dusk. All is exact, so
/// dusk falls on the same tick after any number of days.
class ClockReading {
public:
    ClockReading(const Constants& constants, const ClockSetting& setting, Tick tick)
        : constants_(constants),
          frozen_(setting.frozen),
          ticks_in_a_day_(millionths(constants.day_length) * ticks_per_second),
          step_(millionths(constants.day_hours) * million),
          time_((scaled(setting.hour) + (frozen_ ? 0 : tick - setting.tick) * step_) %
                scaled(constants.day_hours)) {}

    [[nodiscard]] bool is_day() const {
        return time_ >= scaled(constants_.dawn) && time_ < scaled(constants_.dusk);
    }

    [[nodiscard]] TimeOfDay time_of_day() const {
        return {Amount::millionths(static_cast<std::int64_t>(time_ / ticks_in_a_day_)), is_day(), frozen_};
    }

    /// The ticks until the clock reaches dawn, dusk or midnight. Before that, is_day() stays as it is.
    [[nodiscard]] Tick ticks_to_next_turn() const {
        Wide next = scaled(constants_.day_hours);
        for (const Wide turn : {scaled(constants_.dawn), scaled(constants_.dusk)}) {
            if (turn > time_) next = std::min(next, turn);
        }
        return frozen_ ? never : static_cast<Tick>(std::min<Wide>((next - time_ + step_ - 1) / step_, never));
    }

    /// Time is counted in hours times the ticks in a day, so that each tick adds a whole number, step().
    [[nodiscard]] Wide scaled(Amount hour) const { return millionths(hour) * ticks_in_a_day_; }
    [[nodiscard]] Wide step() const { return step_; }
    [[nodiscard]] Wide time() const { return time_; }

private:
    static constexpr std::int64_t million = 1'000'000;
    static Wide millionths(Amount amount) { return amount.raw() / (Amount::scale / million); }

    const Constants& constants_;
    bool frozen_;
    Wide ticks_in_a_day_, step_, time_;
};

inline TimeOfDay read_clock(const Constants& constants, const ClockSetting& setting, Tick tick) {
    return ClockReading(constants, setting, tick).time_of_day();
}

}  // namespace aurasim

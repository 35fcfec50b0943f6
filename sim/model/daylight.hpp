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

/// The time of day at a tick, counted from the last setting. It is day from Dawn up to Dusk. The result is
/// exact, so dusk falls on the same tick after any number of days.
TimeOfDay read_clock(const Constants& constants, const ClockSetting& setting, Tick tick);

}  // namespace aurasim

#pragma once

#include <optional>
#include <vector>

#include "sim/model/daylight.hpp"

namespace aurasim {

/// When a unit's life or mana will be full or empty. On the way, days and nights pass, and timed sources and
/// the unit's lifetime run out. All else is taken to stay as it is.

/// A part of a pool's rate that ends, such as that of a timed buff.
struct EndingRate {
    Tick last_tick = 0;
    ByDaylight<Amount> per_second;
};

/// Life or mana now, and what is known of its future.
struct PoolNow {
    bool is_life = false;
    Amount value{}, maximum{};
    Amount least{};                   ///< Below this, life is empty.
    ByDaylight<Amount> per_second{};  ///< With the parts that end.
    std::vector<EndingRate> ending{};
    Tick lives_through = never;
};

/// Each is the first such time, rounded up to a tick, and is empty if it never comes.
struct Outlook {
    std::optional<Amount> seconds_until_full, seconds_until_empty;
};

/// `next_tick` is the first that has not regenerated yet. The length of a day is rounded to whole ticks, so
/// the result is exact if DayLength is a multiple of 0.1 s.
Outlook look_ahead(PoolNow pool, const Constants& constants, const ClockSetting& clock, Tick next_tick);

}  // namespace aurasim

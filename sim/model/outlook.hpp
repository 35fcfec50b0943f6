#pragma once

#include <optional>

#include "sim/model/values.hpp"

namespace aurasim {

/// When a unit's life or mana will be full or empty. Its timed buffs and its lifetime run out on the way, and
/// all else is taken to stay as it is.

/// Life or mana now.
struct PoolNow {
    Amount value, maximum, per_second;
};

/// Each is the first such time, rounded up to a tick, and is empty if it never comes.
struct Outlook {
    std::optional<Amount> seconds_until_full, seconds_until_empty;
};

/// `stat` is Stat::life_regen or Stat::mana_regen. `next_tick` is the first that has not regenerated yet.
Outlook look_ahead(PoolNow pool, Stat stat, const UnitExtras& extras, Tick next_tick);

}  // namespace aurasim

#pragma once

#include "sim/world/systems/core.hpp"

/// Life and mana: read as (value, rate, since), and written only when something changes.
namespace aurasim {

/// `value` after `ticks` at one rate. The same as clamping after each tick, since the rate has one sign.
inline Amount after_ticks(Amount value, Amount per_tick, Tick ticks, Amount maximum) {
    std::int64_t sum = 0;
    if (__builtin_mul_overflow(per_tick.raw(), ticks, &sum) ||
        __builtin_add_overflow(sum, value.raw(), &sum)) {
        return per_tick > zero ? maximum : zero;
    }
    return Amount::from_raw_within_limit(std::min(std::max<std::int64_t>(sum, 0), maximum.raw()));
}

Amount level_across_daylight(const Core& core, const Pool& pool, Tick ticks, Amount maximum);

inline Amount level_of(const Core& core, const Pool& pool, Tick since, Amount maximum) {
    const Tick ticks = core.regenerations - since;
    // Each of these two is a coin toss, but they seldom hold together.
    const std::int64_t spans_twilight = (std::int64_t{since} - core.daylight_changed_at - 1) >> 63;
    const std::int64_t rates_differ = pool.per_tick.night.raw() ^ pool.per_tick.day.raw();
    if ((spans_twilight & rates_differ) != 0) {
        return level_across_daylight(core, pool, ticks, maximum);
    }
    return after_ticks(pool.value, pool.per_tick[core.day], ticks, maximum);
}

inline Amount life_of(const Core& core, Slot slot) {
    const Vitals& vitals = core.units.vitals(slot);
    return level_of(core, vitals.life, vitals.since, core.kit(core.units.body(slot)).max_life);
}

inline Amount mana_of(const Core& core, Slot slot) {
    const Vitals& vitals = core.units.vitals(slot);
    return level_of(core, vitals.mana, vitals.since, core.kit(core.units.body(slot)).max_mana);
}

/// Brings the stored values up to now. Call before changing a value, a rate or a maximum.
Vitals& settle_pools(Core& core, Slot slot);

/// Settles a unit, then derives its rates from its kit and the auras that it holds.
void update_rates(Core& core, Slot slot);

/// The same, but it writes only the unit itself. If true, the caller must see to watch_if_dying().
bool renew_rates(Core& core, Slot slot);

/// Puts a settled unit on the watch list if a drain could kill it before its next refresh.
void watch_if_dying(Core& core, Slot slot);

}  // namespace aurasim

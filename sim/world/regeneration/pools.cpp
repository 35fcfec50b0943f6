#include "sim/world/regeneration/pools.hpp"

namespace aurasim {

[[gnu::noinline]] Amount value_across_daylight(const WorldState& state, const Pool& pool, Tick ticks,
                                               Amount maximum) {
    // Play each stretch of day or of night in turn, oldest first. The history has only 64 ticks, but such a
    // pool is stored again within a refresh period of each dusk and dawn. So any older ticks had the same
    // daylight as the oldest one in the history.
    constexpr Tick history = 64;
    Amount value = pool.value;
    while (ticks != 0) {
        const Tick known = std::min(ticks, history);
        const std::uint64_t oldest_first = state.recent_days << (history - known);
        const bool day = (oldest_first >> (history - 1)) != 0;
        const auto alike =
            static_cast<Tick>(day ? std::countl_one(oldest_first) : std::countl_zero(oldest_first));
        const Tick stretch = ticks - known + std::min(alike, known);
        value = after_ticks(value, pool.per_tick[day], stretch, maximum);
        ticks -= stretch;
    }
    return value;
}

Vitals& catch_up_pools(WorldState& state, Slot slot) {
    Vitals& vitals = state.units.vitals(slot);
    vitals.life.value = life_of(state, slot);
    vitals.mana.value = mana_of(state, slot);
    vitals.since = state.regenerations;
    return vitals;
}

}  // namespace aurasim

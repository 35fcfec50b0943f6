#include "sim/world/systems/pools.hpp"

#include "sim/world/systems/stats.hpp"

namespace aurasim {

[[gnu::noinline]] Amount level_across_daylight(const Core& core, const Pool& pool, Tick ticks,
                                               Amount maximum) {
    // Such a unit is settled within a refresh period of each dusk and dawn, so all ticks that are older
    // than the history had the daylight of its oldest bit.
    constexpr Tick history = 64;
    Amount value = pool.value;
    while (ticks != 0) {
        const Tick known = std::min(ticks, history);
        const std::uint64_t oldest_first = core.recent_days << (history - known);
        const bool day = (oldest_first >> (history - 1)) != 0;
        const auto alike =
            static_cast<Tick>(day ? std::countl_one(oldest_first) : std::countl_zero(oldest_first));
        const Tick run = ticks - known + std::min(alike, known);
        value = after_ticks(value, pool.per_tick[day], run, maximum);
        ticks -= run;
    }
    return value;
}

Vitals& settle_pools(Core& core, Slot slot) {
    Vitals& vitals = core.units.vitals(slot);
    vitals.life.value = life_of(core, slot);
    vitals.mana.value = mana_of(core, slot);
    vitals.since = core.regenerations;
    return vitals;
}

[[gnu::flatten]] bool renew_rates(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    Vitals& vitals = settle_pools(core, slot);
    const Regeneration per_second = body.alive ? regeneration_of(core, slot) : Regeneration();
    const ByDaylight<Amount> life{per_second.life.night.per_tick(), per_second.life.day.per_tick()};
    const ByDaylight<Amount> mana{per_second.mana.night.per_tick(), per_second.mana.day.per_tick()};
    vitals.life.per_tick = life;
    vitals.mana.per_tick = mana;
    body.follows_daylight =
        (one_if(life.varies()) | one_if(mana.varies()) | one_if(core.kit(body).varies_by_daylight)) != 0;
    return body.draining = (life.night.raw() | life.day.raw()) < 0;
}

void update_rates(Core& core, Slot slot) {
    if (renew_rates(core, slot)) watch_if_dying(core, slot);
}

void watch_if_dying(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    if (!body.draining || body.watched) return;
    const Pool& life = core.units.vitals(slot).life;
    // It may reach its maximum on the way, but that is at least what it has now.
    if (after_ticks(life.value, std::min(life.per_tick.night, life.per_tick.day), refresh_period + 1,
                    life.value) > zero) {
        return;
    }
    body.watched = true;
    core.watched.push_back(slot);
}

}  // namespace aurasim

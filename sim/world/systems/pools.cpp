#include "sim/world/systems/pools.hpp"

#include "sim/world/systems/stats.hpp"

namespace aurasim {

Amount level_across_daylight(const Core& core, const Pool& pool, Tick ticks, Amount maximum) {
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

void update_rates(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    Vitals& vitals = core.units.vitals(slot);
    const Kit& kit = core.kit(body);
    vitals.life.per_tick = vitals.mana.per_tick = {};
    if (body.alive) {
        const StatSheet auras = held_stats(core, slot);
        vitals.life.per_tick = {life_regen(kit, auras, false, body.on_blight).per_tick(),
                                life_regen(kit, auras, true, body.on_blight).per_tick()};
        vitals.mana.per_tick = {mana_regen(kit, auras, false).per_tick(),
                                mana_regen(kit, auras, true).per_tick()};
    }
    body.draining = std::min(vitals.life.per_tick.night, vitals.life.per_tick.day) < zero;
    body.follows_daylight = vitals.life.per_tick.varies() || vitals.mana.per_tick.varies() ||
                            kit.own_mana_regen.varies() ||
                            kit.passives.meld_delay_at_night != kit.passives.meld_delay_by_day;
    watch_if_dying(core, slot);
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

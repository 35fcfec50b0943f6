#include "sim/world/regeneration/regeneration.hpp"

#include "sim/world/state/bonuses.hpp"

namespace aurasim {

[[gnu::flatten]] bool update_own_rates(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    ByDaylight<Amount> life;
    ByDaylight<Amount> mana;
    if (body.alive) {
        const OwnRegeneration& own = stats.regeneration;
        const auto received = received_sums<RateSheet>(state, slot, Changes::rates);
        life = by_daylight(
            [&](bool day) { return life_rate(own, received, day, body.on_blight).per_second().per_tick(); });
        mana = by_daylight([&](bool day) { return mana_rate(own, received, day).per_tick(); });
    }
    Vitals& vitals = catch_up_pools(state, slot);
    vitals.life.per_tick = life;
    vitals.mana.per_tick = mana;
    body.follows_daylight =
        (one_if(life.varies()) | one_if(mana.varies()) | one_if(stats.varies_by_daylight)) != 0;
    body.draining = std::min(life.night, life.day) < zero;
    return body.draining;
}

void update_rates(WorldState& state, Slot slot) {
    if (update_own_rates(state, slot)) watch_for_death(state, slot);
}

void watch_for_death(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    if (!body.draining || body.may_die_soon) return;
    const Pool& life = state.units.vitals(slot).life;
    const Amount worst_rate = std::min(life.per_tick.night, life.per_tick.day);
    if (after_ticks(life.value, worst_rate, refresh_period + 1, life.value) >=
        state.rules->corrections().least_life)
        return;
    body.may_die_soon = true;
    state.may_die_soon.push_back(slot);
}

void regenerate(WorldState& state, std::vector<UnitRef>& drained) {
    ++state.regenerations;
    state.recent_days = state.recent_days << 1U | one_if(state.day);

    drained.clear();
    for (const Slot slot : state.may_die_soon) {
        Body& body = state.units.body(slot);
        if (body.may_die_soon && body.draining) drained.push_back({body.id, slot});
        body.may_die_soon = false;
    }
    state.may_die_soon.clear();
    std::erase_if(drained, [&](const UnitRef& unit) {
        const bool survives =
            catch_up_pools(state, unit.slot).life.value >= state.rules->corrections().least_life;
        if (survives) watch_for_death(state, unit.slot);
        return survives;
    });
    std::ranges::sort(drained);
}

}  // namespace aurasim

#include "sim/world/state/givers.hpp"

namespace aurasim {

LifeSource passive_behind(const WorldState& state, Slot slot, Amount (*score)(const Passives&)) {
    const CachedStats& stats = state.stats(slot);
    LifeSource best{state.units.body(slot).id};
    Amount best_score;
    for (const AbilityCopy& copy : stats.abilities) {
        Passives alone;
        if (const Passive* passive = passive_of(copy, stats.loadout.type))
            passive->add(alone, copy.numbers());
        if (score(alone) <= best_score) continue;
        best_score = score(alone);
        best.ability = copy.id();
    }
    return best;
}

LifeSource main_giver(const WorldState& state, Slot slot, Stat stat) {
    LifeSource best;
    Amount most;
    for_each_giver(state, slot, stat, [&](LifeSource source, Amount amount) {
        if (amount > most) std::tie(best, most) = std::pair(source, amount);
    });
    if (state.stats(slot).bonuses[stat] <= most) return best;
    if (stat == Stat::lifesteal)
        return passive_behind(state, slot, [](const Passives& it) { return it.lifesteal.value_or(zero); });
    return passive_behind(state, slot,
                          [](const Passives& it) { return it.has_barricades ? one : it.thorns; });
}

LifeSource giver_of_status(const WorldState& state, Slot slot, Statuses status) {
    for (const TimedBuff& buff : extras_of(state, slot).timed) {
        if ((buff.statuses & status) != 0) return {buff.giver, buff.ability};
    }
    return {};
}

}  // namespace aurasim

#pragma once

#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

/// Says which abilities are behind a unit's stats, so that Combat events can give each its credit.
namespace aurasim {

/// Calls `visit(source, amount)` for each aura group and each timed buff that gives the unit some of a stat.
template <class Visit>
void for_each_giver(const WorldState& state, Slot slot, Stat stat, Visit visit) {
    for_each_lead(state, slot, [&, index = std::size_t{0}](Lead lead) mutable {
        const std::size_t place = index++;
        const Aura& aura = state.rules->aura(lead.aura);
        const auto* term = std::ranges::find(aura.family->stats, stat);
        if (term == aura.family->stats.end()) return;
        const HeldAura held = state.units.body(slot).uses_aura_list
                                  ? state.units.aura_list(slot)[place]
                                  : implied_by(*state.rules, lead, state.stats(slot));
        if (const Amount amount =
                held.amounts.at(static_cast<std::size_t>(term - aura.family->stats.begin())))
            visit(LifeSource{lead.provider, aura.ability}, amount);
    });
    if (!state.units.body(slot).has_extras) return;
    for (const TimedBuff& buff : extras_of(state, slot).timed) {
        if (buff.amounts[stat]) visit(LifeSource{buff.giver, buff.ability}, buff.amounts[stat]);
    }
}

/// The passive of the unit that scores the most by itself. It has no ability if none scores above 0.
LifeSource passive_behind(const WorldState& state, Slot slot, Amount (*score)(const Passives&));

/// The ability that gives the unit the most of a stat: an aura, a timed buff, or else a passive.
LifeSource main_giver(const WorldState& state, Slot slot, Stat stat);

/// The ability whose timed buff gives the unit a status. It has no ability if none does.
LifeSource giver_of_status(const WorldState& state, Slot slot, Statuses status);

}  // namespace aurasim

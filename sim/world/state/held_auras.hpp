#pragma once

#include "sim/world/state/world_state.hpp"

/// The auras that a unit holds between refreshes.
///
/// Usually each lead wins every stat of its group, so the amounts follow from the leads and the unit's stats.
/// Then only a LeadRow is stored, and a refresh compares one cache line. Otherwise, or with too many leads,
/// the unit has an aura list, which stores the amounts too. The functions here hide the difference.
namespace aurasim {

/// What a unit holds of a group whose lead wins every stat.
inline HeldAura implied_by(const Ruleset& rules, Lead lead, const DerivedStats& stats) {
    return kept_of(rules, lead, amounts_of(rules.aura(lead.aura), stats.bases.day));
}

/// Visits the unit's leads, by group.
template <class Visit>
void for_each_lead(const WorldState& state, Slot slot, Visit visit) {
    if (!state.units.body(slot).uses_aura_list) return state.units.leads(slot).for_each(visit);
    for (const HeldAura& held : state.units.aura_list(slot)) visit(Lead{held.lead, held.provider});
}

/// Visits what the unit holds, by group.
template <class Visit>
void for_each_held(const WorldState& state, Slot slot, Visit visit) {
    const Body& body = state.units.body(slot);
    if (body.uses_aura_list) {
        for (const HeldAura& held : state.units.aura_list(slot)) visit(held);
        return;
    }
    const LeadRow& row = state.units.leads(slot);
    std::size_t index = 0;
    row.for_each([&](Lead lead) {
        HeldAura held = implied_by(*state.rules, lead, state.stats(body));
        if (row.has_lingering()) held.lingers_until = row.lingers_until(index++, state.now);
        visit(held);
    });
}

/// The sums over the groups that a unit holds.
StatSheet held_sums(const WorldState& state, Slot slot);

/// Replaces `auras` with what the unit holds.
void list_held(const WorldState& state, Slot slot, std::vector<HeldAura>& auras);

/// Stores these as the unit's auras. It emits no event and updates no rate.
void set_held(WorldState& state, Slot slot, std::span<const HeldAura> auras);

}  // namespace aurasim

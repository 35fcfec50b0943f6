#pragma once

#include "sim/base/index_filter.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {

/// Adds up what changes a unit's stats. Live auras are not held, so a caller that needs them adds them
/// itself.

/// The sums over the aura groups and the timed buffs that a unit holds.
StatSheet received_sums(const WorldState& state, Slot slot);

/// The same for the tick, which needs only the rates or only the speed. `change` says which: Changes::rates
/// or Changes::speed. The sheet's other stats may be incomplete.
template <class Sheet>
Sheet received_sums(const WorldState& state, Slot slot, unsigned change) {
    const Body& body = state.units.body(slot);
    const bool has_timed = change == Changes::rates ? body.has_timed_rates : body.has_timed_speed;
    if (has_timed) [[unlikely]]
        return Sheet(received_sums(state, slot));

    const Ruleset& rules = *state.rules;
    Sheet sums;
    if (body.uses_aura_list) [[unlikely]] {
        for (const HeldAura& held : state.units.aura_list(slot)) {
            if ((rules.aura(held.lead).changes & change) != 0) add_group(sums, rules, held);
        }
        return sums;
    }

    // Few leads matter, so they are picked out first, without a branch.
    std::array<Lead, LeadRow::capacity + 1> picked;
    std::size_t count = 0;
    state.units.leads(slot).for_each([&](Lead lead) {
        picked[count] = lead;
        count += one_if((rules.aura(lead.aura).changes & change) != 0);
    });
    for (const Lead lead : std::span(picked).first(count)) {
        add_group(sums, rules, implied_by(rules, lead, state.stats(body)));
    }
    return sums;
}

/// What it receives, and what its passives and research add.
inline StatSheet all_bonuses(const WorldState& state, Slot slot) {
    return received_sums(state, slot) += state.stats(slot).bonuses;
}

}  // namespace aurasim

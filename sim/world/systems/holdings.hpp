#pragma once

#include "sim/world/systems/picked.hpp"
#include "sim/world/systems/reach.hpp"

/// The auras that a unit holds between refreshes. Mostly its amounts follow from its leads and its kit, and
/// only a LeadRow is kept. When they do not, or the leads are too many, the unit is itemised.
namespace aurasim {

/// What a lead gives when it wins every stat of its group.
inline HeldAura implied_by(const Ruleset& rules, Lead lead, const Bases& bases) {
    const Aura& aura = rules.aura(lead.aura);
    if (aura.live) return {lead.aura, lead.provider};
    return {lead.aura,
            lead.provider,
            {amount_of(aura.gift.terms[0], bases), amount_of(aura.gift.terms[1], bases)}};
}

/// By group.
template <class Visit>
void for_each_lead(const Core& core, Slot slot, Visit visit) {
    if (!core.units.body(slot).itemised) return core.units.leads(slot).for_each(visit);
    for (const HeldAura& held : core.units.itemised_auras(slot)) visit(Lead{held.lead, held.provider});
}

/// By group.
template <class Visit>
void for_each_held(const Core& core, Slot slot, Visit visit) {
    const Body& body = core.units.body(slot);
    if (body.itemised) {
        for (const HeldAura& held : core.units.itemised_auras(slot)) visit(held);
        return;
    }
    const Bases& bases = core.kit(body).bases.day;
    core.units.leads(slot).for_each([&](Lead lead) { visit(implied_by(*core.rules, lead, bases)); });
}

void list_held(const Core& core, Slot slot, std::vector<HeldAura>& auras);

/// Stores these as the unit's auras. It tells no event and updates no rate.
void hold(Core& core, Slot slot, std::span<const HeldAura> auras);

/// The sum over the groups that a unit holds.
StatSheet held_stats(const Core& core, Slot slot);

/// The same for a few stats, which only auras with this one of Changes give.
template <Stat... Wanted>
std::array<Amount, sizeof...(Wanted)> held_stats(const Core& core, Slot slot, unsigned change) {
    const Body& body = core.units.body(slot);
    // All other stats are summed in a place of their own, at the end.
    static constexpr auto places = [] {
        std::array<std::size_t, static_cast<std::size_t>(Stat::count)> all{};
        all.fill(sizeof...(Wanted));
        std::size_t next = 0;
        ((all[static_cast<std::size_t>(Wanted)] = next++), ...);
        return all;
    }();
    const auto place_of = [](Stat stat) { return places[static_cast<std::size_t>(stat)]; };
    std::array<Amount, sizeof...(Wanted) + 1> sums{};
    if (body.itemised) {
        for (const HeldAura& held : core.units.itemised_auras(slot)) {
            const Aura& aura = core.rules->aura(held.lead);
            if ((aura.changes & change) == 0) continue;
            for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
                sums[place_of(aura.family->stats[stat])] += held.amounts[stat];
            }
        }
        return {sums[place_of(Wanted)]...};
    }

    // Picking them out first, with no branch, saves most of the products and most wrong guesses.
    std::array<const Aura*, LeadRow::capacity + 1> picked;
    std::size_t count = 0;
    core.units.leads(slot).for_each([&](Lead lead) {
        picked[count] = &core.rules->aura(lead.aura);
        count += one_if((picked[count]->changes & change) != 0);
    });
    const Bases& bases = core.kit(body).bases.day;
    for (const Aura* aura : std::span(picked).first(count)) {
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            sums[place_of(aura->family->stats[stat])] += amount_of(aura->gift.terms[stat], bases);
        }
    }
    return {sums[place_of(Wanted)]...};
}

}  // namespace aurasim

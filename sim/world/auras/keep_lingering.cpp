#include "sim/world/auras/keep_lingering.hpp"

#include "sim/model/lingering.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {

void keep_lingering(const WorldState& state, Slot slot, std::span<const HeldAura> found,
                    std::vector<HeldAura>& wanted) {
    const Ruleset& rules = *state.rules;
    const Body& body = state.units.body(slot);
    auto next = found.begin();
    const auto take_found = [&] {
        wanted.emplace_back(*next++).lingers_until = note_for_found_aura(body.fresh, state.now);
    };
    for_each_held(state, slot, [&](HeldAura held) {
        const GroupId group = rules.aura(held.lead).group;
        while (next != found.end() && rules.aura(next->lead).group < group) take_found();
        const bool has_rival = next != found.end() && rules.aura(next->lead).group == group;
        held.lingers_until = end_of_lingering(held.lingers_until, state.now);
        if (state.now >= held.lingers_until) return;
        if (has_rival && !is_weaker(rules, next->lead, held.lead, state.stats(body).bases[state.day])) return;
        wanted.push_back(held);
        if (has_rival) ++next;
    });
    while (next != found.end()) take_found();
}

bool keep_lingering(const WorldState& state, const Body& body, const LeadRow& held, LeadRow& found) {
    if (body.fresh && note_for_found_aura(true, state.now) != 0) return false;
    const Aura* const auras = state.rules->auras().data();
    LeadRow merged;
    std::size_t count = 0;
    const Lead* next = found.leads.data();
    const auto add = [&](Lead lead) { merged.leads[count++ % LeadRow::capacity] = lead; };
    for (std::size_t index = 0; held.leads[index].aura != end_of_leads.aura; ++index) {
        const Lead old = held.leads[index];
        if (next->aura == old.aura) {
            add(*next++);
            continue;
        }
        const GroupId group = auras[old.aura].group;
        while (next->aura != end_of_leads.aura && auras[next->aura].group < group) add(*next++);
        const bool has_rival = next->aura != end_of_leads.aura && auras[next->aura].group == group;
        const Tick until = end_of_lingering(held.lingers_until(index, state.now), state.now);
        if (state.now >= until) continue;
        if (has_rival && !is_weaker(*state.rules, next->aura, old.aura, state.stats(body).bases.day))
            continue;
        merged.set_lingers_until(count % LeadRow::capacity, until);
        add(old);
        if (has_rival) ++next;
    }
    while (next->aura != end_of_leads.aura) add(*next++);
    if (count > LeadRow::capacity) return false;
    found = merged;
    return true;
}

}  // namespace aurasim

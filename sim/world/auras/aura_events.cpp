#include "sim/world/auras/aura_events.hpp"

#include "sim/model/effects.hpp"
#include "sim/model/pulses.hpp"
#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

void emit_buff(WorldState& state, UnitId unit, const Aura& lead, bool begins) {
    if (!lead.buff) return;
    begins ? state.emit<event::BuffAdd>(unit, lead) : state.emit<event::BuffRemove>(unit, lead);
}

/// Under --art-while-healing, a fountain's art shows only on a unit that lacks what it gives.
[[gnu::noinline]] void list_leads_with_art(WorldState& state, Slot slot, std::vector<Lead>& leads) {
    leads.clear();
    for_each_lead(state, slot, [&](Lead lead) {
        const Aura& aura = state.rules->aura(lead.aura);
        if (shows_only_while_healing(*state.rules, aura)) {
            // Life and mana change without marking the unit, so its next refresh must look again.
            Body& body = state.units.body(slot);
            body.watches_art = body.dirty = true;
            if (!is_healing(aura, health_of(state, slot))) return;
        }
        leads.push_back(lead);
    });
}

[[gnu::noinline]] void update_flame(WorldState& state, Slot slot) {
    const bool active = is_active(state.activity(state.units.body(slot)));
    show_flame(state, slot,
               active ? burning_flame(state.stats(slot), extras_of(state, slot).switched_on) : nullptr);
}

}  // namespace

void AuraEvents::emit_buffs(WorldState& state, UnitId unit, std::span<const LeadChange> changes) {
    const Ruleset& rules = *state.rules;
    for (std::size_t next = 0; next < changes.size();) {
        const LeadChange change = changes[next++];
        const Aura& aura = rules.aura(change.aura);
        if (next == changes.size() || rules.aura(changes[next].aura).group != aura.group) {
            emit_buff(state, unit, aura, change.begins != 0);
            continue;
        }
        // Two changes in one group: one lead takes over from another.
        const Aura& other = rules.aura(changes[next++].aura);
        if (other.buff == aura.buff) continue;
        emit_buff(state, unit, change.begins != 0 ? other : aura, false);
        emit_buff(state, unit, change.begins != 0 ? aura : other, true);
    }
}

void AuraEvents::update_effects(WorldState& state, UnitRef unit) {
    Body& body = state.units.body(unit.slot);
    const bool watched = body.watches_art;
    body.watches_art = false;
    std::span<const Lead> leads = state.units.leads(unit.slot).used();
    if (body.uses_aura_list || state.rules->switches().art_while_healing) [[unlikely]] {
        list_leads_with_art(state, unit.slot, leads_);
        leads = leads_;
    }

    std::span<const AuraId> sources;
    if (watched) {
        if (state.gives_auras(body)) sources = state.stats(body).sources;
        if (state.stats(body).has_source_art) body.watches_art = true;
        if (body.has_extras) update_flame(state, unit.slot);
    }
    list_wanted_effects(*state.rules, leads, sources, wanted_);

    // Both lists are sorted by slot. An effect stays if its slot still wants the same art.
    const std::span<const ShownEffect> shown = state.units.effects(unit.slot);
    auto old = shown.begin();
    for (ShownEffect& effect : wanted_) {
        for (; old != shown.end() && old->slot() <= effect.slot(); ++old) {
            if (old->slot() == effect.slot() && old->art == effect.art) {
                effect.id = old->id;
            } else {
                state.emit<event::EffectDestroy>(unit.id, *old);
            }
        }
        if (effect.id != 0) continue;
        effect.id = ++state.last_effect;
        state.emit<event::EffectSpawn>(unit.id, effect);
    }
    for (; old != shown.end(); ++old) state.emit<event::EffectDestroy>(unit.id, *old);
    state.units.set_effects(unit.slot, wanted_);
}

}  // namespace aurasim

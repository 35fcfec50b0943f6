#include "sim/world/systems/queries.hpp"

#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/stats.hpp"

namespace aurasim {

std::string_view cause_of_invisibility(const Core& core, Slot slot) {
    const Body& body = core.units.body(slot);
    if (core.active(body) || !body.alive || UnitStore::is_scenery(slot)) return {};
    const Passives& passives = core.kit(body).passives;
    const Details& timers = core.units.details(slot);
    if (body.invisible) return "its invisible flag is set";
    if (passives.ghost) return "it has Ghost";
    if (core.now >= fades_at(passives, timers)) return "its Permanent Invisibility has faded it";
    if (core.now >= melds_at(body, passives, timers)[core.day]) return "it stands still with Shadow Meld";
    return {};
}

UnitGlance glance_at(const Core& core, Slot slot) {
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    return {core.summary(slot),
            life_of(core, slot),
            kit.max_life,
            mana_of(core, slot),
            kit.max_mana,
            body.hidden,
            !cause_of_invisibility(core, slot).empty(),
            kit.auras};
}

UnitState inspect_unit(const Core& core, Slot slot) {
    const Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    UnitState state;
    static_cast<UnitGlance&>(state) = glance_at(core, slot);
    state.loadout = kit.loadout;
    state.invulnerable = core.invulnerable(body);
    if (state.dead || state.scenery) return state;

    if (body.walking()) state.goal = core.walks[body.walk].path.goal();
    state.from_auras = held_stats(core, slot);
    if (core.active(body)) {
        Reaching reaching;
        reaching.gather(core, core.live_coverage, body, state.at);
        for_each_live_amount(core, kit, reaching.leads(),
                             [&](Stat stat, Amount amount) { state.from_auras[stat] += amount; });
    }
    state.life_regen = regeneration_of(core, slot).life[core.day];
    state.mana_regen = regeneration_of(core, slot).mana[core.day];
    state.armor = armor(kit, state.from_auras);
    state.move_speed = move_speed(kit, state.from_auras[Stat::move_speed]);
    state.attack_speed = attack_speed(kit, state.from_auras);
    for_each_lead(core, slot, [&](Lead lead) { state.leads.push_back(lead); });
    for (const ShownEffect& effect : core.units.effects(slot)) {
        state.effects.push_back(core.told(body.id, effect));
    }
    return state;
}

std::vector<AuraReach> reach_of(const Core& core, Slot provider) {
    const Body& giver = core.units.body(provider);
    const Point centre = core.position(giver);
    std::vector<AuraReach> all;
    for (const AuraId aura : core.kit(giver).auras) all.push_back({aura, {}});
    if (all.empty() || !core.active(giver)) return all;

    core.units.for_each([&](Slot slot) {
        const Body& body = core.units.body(slot);
        if (!core.active(body)) return;
        const Recipient recipient(core, body, core.position(body));
        for (AuraReach& reach : all) {
            const Aura& aura = core.rules->aura(reach.aura);
            if (in_range(aura, centre, recipient.at) &&
                aura.filter.admits(recipient.seen_by(giver, core.alliances))) {
                reach.units.push_back(body.id);
            }
        }
    });
    for (AuraReach& reach : all) std::ranges::sort(reach.units);
    return all;
}

void add_to_picture(const Core& core, Slot slot, Picture& picture) {
    const UnitId id = (picture.units.emplace_back() = core.summary(slot)).unit;
    for_each_lead(core, slot, [&](Lead lead) {
        if (const Aura& aura = core.rules->aura(lead.aura); aura.buff) {
            picture.buffs.emplace_back() = Core::told(id, aura);
        }
    });
    for (const ShownEffect& effect : core.units.effects(slot)) {
        picture.effects.emplace_back() = core.told(id, effect);
    }
}

}  // namespace aurasim

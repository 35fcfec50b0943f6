#include "sim/world/systems/lifecycle.hpp"

#include <utility>

#include "sim/world/store/day_clock.hpp"
#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/pools.hpp"

namespace aurasim {
namespace {

Presence presence_of(const Body& body, const Kit& kit, const Details& details) {
    if (!body.alive || body.hidden || body.invisible) return {0, 0};
    if (!kit.fades) return {never, never};
    const Passives& passives = kit.passives;
    if (passives.ghost) return {0, 0};
    const Tick fades = fades_at(passives, details);
    const Presence melds = melds_at(body, passives, details);
    return {std::min(fades, melds.night), std::min(fades, melds.day)};
}

Amount same_share(Amount value, Amount old_maximum, Amount new_maximum) {
    return old_maximum ? value.scaled(new_maximum, old_maximum) : zero;
}

void withdraw_emitters(Core& core, Details& details) {
    core.coverage.remove(std::exchange(details.first_emitter, no_emitter), core.now);
    core.live_coverage.remove(std::exchange(details.first_live_emitter, no_emitter), core.now);
}

}  // namespace

void touch(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    Details& details = core.units.details(slot);
    const Kit& kit = core.kit(body);
    body.presence = presence_of(body, kit, details);
    body.restless = true;
    body.needs_blight = kit.regen_type == RegenType::blight;
    if (body.walking()) core.walks.call_in(body.walk);
    if (!kit.provides) return;
    body.has_sources = body.has_sources || !kit.sources.empty();

    // The dead and the hidden are not listed, so that a field of them costs its visitors nothing.
    if (body.presence == Presence{0, 0}) return withdraw_emitters(core, details);
    const Whereabouts where{core.position(body), body.presence,
                            body.walking() ? &core.walks[body.walk] : nullptr};
    if (details.first_emitter != no_emitter) {
        core.coverage.update(details.first_emitter, where, core.now);
        core.live_coverage.update(details.first_live_emitter, where, core.now);
        return;
    }
    for (const AuraId aura : kit.auras) {
        const auto add_to = [&](Coverage& coverage, EmitterId& chain) {
            chain = coverage.add(chain, *core.rules, {aura, body.id}, core.alliances, body.owner, where,
                                 core.now);
        };
        add_to(core.coverage, details.first_emitter);
        if (core.rules->aura(aura).live) add_to(core.live_coverage, details.first_live_emitter);
    }
}

void relist_auras(Core& core, Slot slot) {
    withdraw_emitters(core, core.units.details(slot));
    touch(core, slot);
}

void change_loadout(Core& core, Slot slot, const Loadout& loadout) {
    Body& body = core.units.body(slot);
    Vitals& vitals = settle_pools(core, slot);
    list_held(core, slot, core.next_held);
    const KitId old_id = std::exchange(body.kit, core.kits.acquire(*core.rules, loadout));
    const Kit& old = core.kits[old_id];
    const Kit& kit = core.kit(body);
    // Rounding must not kill.
    vitals.life.value =
        std::max(same_share(vitals.life.value, old.max_life, kit.max_life), Amount::from_raw(1));
    vitals.mana.value = same_share(vitals.mana.value, old.max_mana, kit.max_mana);
    core.kits.release(old_id);
    // It keeps the amounts that it has until its next refresh, whatever they are a share of now.
    hold(core, slot, core.next_held);
    update_rates(core, slot);
    relist_auras(core, slot);
}

void halt(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    if (!body.walking()) return;
    body.at = core.position(body);
    core.walks.book(body.walk, appointment::none);
    core.walks.release(std::exchange(body.walk, no_walk), slot);
}

void start_walk(Core& core, Slot slot, Point goal, Amount travelled) {
    Body& body = core.units.body(slot);
    body.walk = core.walks.add(slot);
    core.walks[body.walk] = {Path(body.at, goal), travelled, zero, core.moves, slot};
}

void mark_fresh(Core& core, Slot slot) {
    core.units.body(slot).fresh = true;
    core.fresh.push_back(slot);
}

void set_life(Core& core, Slot slot, Amount life) {
    if (life <= zero) return kill(core, slot);
    settle_pools(core, slot).life.value = std::min(life, core.kit(core.units.body(slot)).max_life);
    watch_if_dying(core, slot);
}

void strip(Core& core, Slot slot) {
    const UnitId id = core.units.body(slot).id;
    for_each_lead(core, slot, [&](Lead lead) {
        if (const Aura& aura = core.rules->aura(lead.aura); aura.buff) core.tell<event::BuffRemove>(id, aura);
    });
    for (const ShownEffect& effect : core.units.effects(slot)) core.tell<event::EffectDestroy>(id, effect);
    hold(core, slot, {});
    core.units.set_effects(slot, {});
    halt(core, slot);
    withdraw_emitters(core, core.units.details(slot));
}

void kill(Core& core, Slot slot) {
    Body& body = core.units.body(slot);
    settle_pools(core, slot).life.value = zero;
    strip(core, slot);
    body.alive = body.fresh = body.on_blight = false;
    update_rates(core, slot);
    touch(core, slot);
    core.events.emplace_back(event::UnitDeath{body.id});
}

void update_daylight(Core& core) {
    const bool day = read_clock(core.rules->constants(), core.clock, core.now).day;
    if (day == core.day) return;
    core.day = day;
    core.daylight_changed_at = core.now;
    core.coverage.set_daylight(day, core.now);
    core.live_coverage.set_daylight(day, core.now);
}

}  // namespace aurasim

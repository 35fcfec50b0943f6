#include "sim/world/lifecycle/lifecycle.hpp"

#include <utility>

#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/lifecycle/rebirth.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

void remove_emitters(WorldState& state, Slot slot) {
    Details& details = state.units.details(slot);
    state.aura_grid.remove(std::exchange(details.first_emitter, no_emitter), state.now);
    state.live_grid.remove(std::exchange(details.first_live_emitter, no_emitter), state.now);
}

void update_emitters(WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    // A unit that can give no aura is not listed, so that a field of corpses costs its visitors nothing.
    if (!body.present || body.visible_until == VisibleUntil{0, 0}) return remove_emitters(state, slot);

    Details& details = state.units.details(slot);
    const ProviderState provider{state.position(body), body.visible_until,
                                 body.walking() ? &state.walks[body.walk] : nullptr};
    if (details.first_emitter != no_emitter) {
        state.aura_grid.update(details.first_emitter, provider, state.now);
        state.live_grid.update(details.first_live_emitter, provider, state.now);
        return;
    }
    for (const AuraId aura : state.stats(body).auras) {
        const auto add_to = [&](AuraGrid& grid, EmitterId& chain) {
            chain = grid.add(chain, *state.rules, {aura, body.id}, state.alliances, body.owner, provider,
                             state.now);
        };
        add_to(state.aura_grid, details.first_emitter);
        if (state.rules->aura(aura).live) add_to(state.live_grid, details.first_live_emitter);
    }
}

void clear_extras(WorldState& state, Slot slot) {
    end_timed_buffs(state, slot, never);
    show_flame(state, slot, nullptr);
    UnitExtras& extras = edit_extras(state, slot);
    extras = after_death(extras);
    if (extras.decays)
        extras.lies_through = later(state.now, seconds_to_ticks(state.rules->corrections().summon_decay));
}

/// Ends the unit's order, auras, buffs and effects, with their events, as death and removal do.
void clear_unit(WorldState& state, Slot slot) {
    const UnitId id = state.units.body(slot).id;
    for_each_lead(state, slot, [&](Lead lead) {
        if (const Aura& aura = state.rules->aura(lead.aura); aura.buff)
            state.emit<event::BuffRemove>(id, aura);
    });
    for (const ShownEffect& effect : state.units.effects(slot)) state.emit<event::EffectDestroy>(id, effect);
    if (state.units.body(slot).has_extras) clear_extras(state, slot);
    set_held(state, slot, {});
    state.units.set_effects(slot, {});
    stop_walking(state, slot);
    drop_attacker(state, slot);
    remove_emitters(state, slot);
}

}  // namespace

void unit_changed(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    body.visible_until = {never, never};
    if (stats.can_fade || body.invisible) {
        const Stealth stealth = state.stealth(slot);
        body.visible_until =
            by_daylight([&](bool day) { return visible_until(stealth, stats.passives, day); });
    }
    body.present = is_present(body.alive, UnitStore::is_scenery(slot), body.hidden);
    body.dirty = true;
    body.needs_blight = stats.regeneration.gate == RegenType::blight;
    if (body.walking()) state.walks.wake(body.walk);
    if (stats.has_source_art) body.watches_art = true;
    if (stats.has_auras) update_emitters(state, slot);
}

void change_stats(WorldState& state, Slot slot, StatsId stats) {
    Body& body = state.units.body(slot);
    Vitals& vitals = catch_up_pools(state, slot);
    list_held(state, slot, state.next_held);
    const StatsId old_id = std::exchange(body.stats, stats);
    const DerivedStats& before = state.stats_cache[old_id];
    const DerivedStats& after = state.stats(body);
    vitals.life.value =
        rescaled_life(vitals.life.value, before.max_life, after.max_life, state.rules->corrections());
    vitals.mana.value = rescaled_mana(vitals.mana.value, before.max_mana, after.max_mana);
    state.stats_cache.release(old_id);
    // The unit keeps its amounts until its next refresh, even those that were a share of an old maximum.
    set_held(state, slot, state.next_held);
    update_rates(state, slot);
    remove_emitters(state, slot);
    unit_changed(state, slot);
    extras_changed(state, slot);
}

void change_loadout(WorldState& state, Slot slot, const Loadout& loadout) {
    const Statuses statuses = statuses_of(extras_of(state, slot).timed) & status::of_the_unit;
    const bool was_immune = state.stats(slot).is(status::immune);
    change_stats(state, slot, state.acquire_stats(loadout, state.units.body(slot).owner, statuses));
    if (!was_immune && state.stats(slot).is(status::immune)) dispel(state, slot);
    if (state.units.body(slot).has_extras) end_lost_switches(state, slot);
}

void add_rise_to_pools(WorldState& state, Slot slot, const Health& before) {
    const DerivedStats& stats = state.stats(slot);
    set_mana(state, slot, before.mana + stats.max_mana - before.max_mana);
    set_life(state, slot,
             std::max(before.life + stats.max_life - before.max_life, state.rules->corrections().least_life));
}

void give_item(WorldState& state, Slot slot, Rawcode item) {
    edit_loadout(state, slot, [&](Loadout& loadout) { add_item(loadout, item); });
    const auto is_its_orb = [&](const AbilityCopy& copy) {
        return copy.item == item && copy.works_with<part::OnBlow>() && copy.row->find<part::OnBlow>()->is_orb;
    };
    if (std::ranges::any_of(state.stats(slot).abilities, is_its_orb))
        edit_extras(state, slot).orbs.push_back(item);
}

void spend_charge(WorldState& state, Slot slot, const Item& item) {
    const int spent = charges_spent(extras_of(state, slot), item.id) + 1;
    set_charges_spent(state, slot, item.id, spent);
    if (item.perishable && spent == item.uses) take_item(state, slot, item.id);
}

void take_item(WorldState& state, Slot slot, Rawcode item) {
    const int spent = charges_spent(extras_of(state, slot), item);
    if (spent != 0) set_charges_spent(state, slot, item, std::max(0, spent - state.rules->item(item)->uses));
    if (std::ranges::count(extras_of(state, slot).orbs, item) != 0) {
        std::vector<Rawcode>& orbs = edit_extras(state, slot).orbs;
        orbs.erase(std::ranges::find(orbs, item));
    }
    edit_loadout(state, slot, [&](Loadout& loadout) { remove_item(loadout, item); });
}

void stop_walking(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    if (!body.walking()) return;
    body.at = state.position(body);
    state.walks.set_wakeup(body.walk, wakeup::none);
    state.walks.release(std::exchange(body.walk, no_walk), slot);
}

void start_walking(WorldState& state, Slot slot, Point goal, Amount travelled) {
    Body& body = state.units.body(slot);
    body.walk = state.walks.add(slot);
    state.walks[body.walk] = {Path(body.at, goal), travelled, zero, state.moves, slot};
}

void restart_fade_times(WorldState& state, Slot slot) {
    Details& details = state.units.details(slot);
    details.last_acted_at = details.still_since = state.now;
    unit_changed(state, slot);
}

void mark_fresh(WorldState& state, Slot slot) {
    state.units.body(slot).fresh = true;
    state.fresh.push_back(slot);
}

void set_life(WorldState& state, Slot slot, Amount life) {
    if (life < state.rules->corrections().least_life) return kill(state, slot);
    store_life(state, slot, std::min(life, state.stats(slot).max_life));
    watch_for_death(state, slot);
}

void kill(WorldState& state, Slot slot) {
    kill_for_good(state, slot);
    if (!state.stats(slot).acts_on_death || !prepare_rebirth(state, slot)) return;
    edit_extras(state, slot).corpse_until = 0;
    extras_changed(state, slot);
}

void kill_for_good(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    catch_up_pools(state, slot).life.value = zero;
    clear_unit(state, slot);
    body.alive = body.fresh = body.on_blight = false;
    update_rates(state, slot);
    unit_changed(state, slot);
    if (const Tick ticks = corpse_ticks(*state.stats(body).type, state.rules->constants()))
        edit_extras(state, slot).corpse_until = later(state.now, ticks);
    if (body.has_extras) extras_changed(state, slot);
    state.events.emplace_back(event::UnitDeath{body.id});
}

void remove_unit(WorldState& state, Slot slot) {
    clear_unit(state, slot);
    state.events.emplace_back(event::UnitRemove{state.summary(slot)});
    const Body& body = state.units.body(slot);
    if (body.has_extras) {
        if (extras_of(state, slot).decays) --state.summons.at(body.owner);
        edit_extras(state, slot) = {};
        state.extras.release(state.units.vitals(slot).extras);
    }
    state.stats_cache.release(body.stats);
    state.units.remove(slot);
}

}  // namespace aurasim

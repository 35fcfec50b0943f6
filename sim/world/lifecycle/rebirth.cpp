#include "sim/world/lifecycle/rebirth.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

bool is_ready_on_death(const WorldState& state, Slot slot, const AbilityCopy& copy) {
    const UnitExtras& extras = extras_of(state, slot);
    if (!copy.works_with<part::OnDeath>() || cooldown_of(extras.cooldowns, copy.id()) != nullptr)
        return false;
    const Item* item = state.rules->item(copy.item);
    if (item == nullptr || item->uses == 0 || !copy.row->find<part::OnDeath>()->is_spent) return true;
    return charges_left(*item, state.stats(slot).loadout, charges_spent(extras, item->id)) > 0;
}

void use_up(WorldState& state, Slot slot, const AbilityCopy& copy) {
    if (const Item* item = state.rules->item(copy.item))
        return item->uses > 0 ? spend_charge(state, slot, *item) : take_item(state, slot, item->id);
    edit_loadout(state, slot,
                 [&](Loadout& loadout) { set_rank(loadout, copy.book ? copy.book : copy.id(), 0); });
}

}  // namespace

bool prepare_rebirth(WorldState& state, Slot slot) {
    const auto is_spent = [](const AbilityCopy& copy) { return copy.row->find<part::OnDeath>()->is_spent; };
    std::optional<AbilityCopy> chosen;
    for (const AbilityCopy& copy : state.stats(slot).abilities) {
        if (is_ready_on_death(state, slot, copy) && (!chosen || (is_spent(*chosen) && !is_spent(copy))))
            chosen = copy;
    }
    if (!chosen) return false;

    // A unit may die after this tick's timers have run, so neither of these ends before the next tick.
    const Rank& rank = chosen->numbers();
    const Tick delay =
        std::max<Tick>(seconds_to_ticks(chosen->row->find<part::OnDeath>()->delay.of(rank)), 1);
    UnitExtras& extras = edit_extras(state, slot);
    extras.rebirth = {later(state.now, delay), chosen->id(), chosen->rank};
    extras.lies_through = never;
    if (rank.cooldown > zero)
        start_cooldown(extras.cooldowns, chosen->id(),
                       std::max(state.now + 1, last_tick_of(state.now, seconds_to_ticks(rank.cooldown))));
    state.tell(event::Combat::What::cast, {state.units.body(slot).id, chosen->id()},
               state.units.body(slot).id, zero);
    if (is_spent(*chosen)) use_up(state, slot, *chosen);
    return true;
}

void raise_unit(WorldState& state, Slot slot, const part::Revive& outcome, const Rank& rank,
                LifeSource source) {
    const LifeAndMana pools = pools_after(outcome, rank, health_of(state, slot));
    revive_unit(state, slot);
    set_life(state, slot, pools.life);
    set_mana(state, slot, pools.mana);
    state.tell(event::Combat::What::heal, source, state.units.body(slot).id, life_of(state, slot));
}

void finish_rebirth(WorldState& state, Slot slot) {
    const Rebirth rebirth = extras_of(state, slot).rebirth;
    if (rebirth.tick > state.now) return;
    const AbilityCopy ability = copy_at_rank(*state.rules, rebirth.ability, rebirth.rank).value();
    raise_unit(state, slot, *ability.row->find<part::Revive>(), ability.numbers(),
               {state.units.body(slot).id, rebirth.ability});
}

}  // namespace aurasim

#include "sim/world/state/extras.hpp"

#include <algorithm>

#include "sim/model/pulses.hpp"

namespace aurasim {
namespace {

const UnitExtras no_extras;

Tick next_expiry(const UnitExtras& extras) {
    Tick next = std::min({extras.lives_through, extras.lies_through, extras.rebirth.tick});
    for (const TimedBuff& buff : extras.timed) {
        next = std::min({next, buff.last_tick, buff.beat.next, buff.changes_at});
        for (const Dose& dose : buff.doses) next = std::min({next, dose.last_tick, dose.beat.next});
    }
    for (const Cooldown& cooldown : extras.cooldowns) next = std::min(next, cooldown.last_tick);
    for (const Cooldown& cooldown : extras.item_cooldowns) next = std::min(next, cooldown.last_tick);
    return next;
}

void note_timed_buffs(Body& body, std::span<const TimedBuff> timed) {
    body.has_timed_rates = body.has_timed_speed = body.has_fragile_buff = false;
    for (const TimedBuff& buff : timed) {
        if (buff.amounts[Stat::life_regen] || buff.amounts[Stat::natural_life_regen] ||
            buff.amounts[Stat::mana_regen])
            body.has_timed_rates = true;
        if (buff.amounts[Stat::move_speed] || buff.amounts[Stat::attack_speed]) body.has_timed_speed = true;
        if (buff.fragile) body.has_fragile_buff = true;
    }
}

}  // namespace

const UnitExtras& extras_of(const WorldState& state, Slot slot) {
    return state.units.body(slot).has_extras ? state.extras[state.units.vitals(slot).extras] : no_extras;
}

UnitExtras& edit_extras(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    ExtrasId& id = state.units.vitals(slot).extras;
    if (!body.has_extras) id = state.extras.add({body.id, slot});
    body.has_extras = true;
    return state.extras[id];
}

void extras_changed(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    if (!body.has_extras && !stats.has_pulses) return;

    const UnitExtras& extras = edit_extras(state, slot);
    const ExtrasId id = state.units.vitals(slot).extras;
    note_timed_buffs(body, extras.timed);
    body.is_channelling = extras.channel.cast != 0;
    // `moves` is `now` before the movement step and `now + 1` after it. So a unit that has just pulsed is not
    // woken again in the same tick.
    const Tick next_pulse =
        body.alive ? next_pulse_tick(body.id, stats, extras.switched_on, state.moves) : never;
    if (next_pulse == never && extras == no_extras) {
        state.extras.release(id);
        body.has_extras = false;
        return;
    }
    state.extras.wake_no_later_than(id, Timer::pulse, next_pulse);
    state.extras.wake_no_later_than(id, Timer::expiry, next_expiry(extras));
}

UnitExtras extras_with_attack(const WorldState& state, Slot slot) {
    UnitExtras extras = extras_of(state, slot);
    if (state.units.body(slot).is_attacker)
        extras.attack = state.attackers[state.units.vitals(slot).attacker].attack;
    return extras;
}

void set_charges_spent(WorldState& state, Slot slot, Rawcode item, int count) {
    std::vector<SpentCharges>& spent = edit_extras(state, slot).spent_charges;
    std::erase_if(spent, [&](const SpentCharges& each) { return each.item == item; });
    if (count != 0)
        spent.insert(std::ranges::lower_bound(spent, item, {}, &SpentCharges::item), {item, count});
    extras_changed(state, slot);
}

}  // namespace aurasim

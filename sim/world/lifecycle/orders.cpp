#include "sim/world/lifecycle/orders.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {

[[gnu::flatten]] void end_order(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    stop_walking(state, slot);
    if (body.is_channelling) end_channel(state, slot);
    if (!body.is_attacker) return;
    AttackState& attack = edit_attack(state, slot);
    attack = {.cooldown = attack.cooldown};
    body.has_attack_order = false;
    if (!attack.cooldown) drop_attacker(state, slot);
}

// NOLINTNEXTLINE(misc-no-recursion): see timed_buffs.cpp.
[[gnu::noinline]] void end_channel(WorldState& state, Slot slot) {
    if (!state.units.body(slot).is_channelling) return;
    edit_extras(state, slot).channel = {};
    extras_changed(state, slot);
    end_buffs_with(state, slot, status::channelled);
}

AttackState& edit_attack(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    AttackerId& id = state.units.vitals(slot).attacker;
    if (!body.is_attacker) {
        id = static_cast<AttackerId>(state.attackers.size());
        state.attackers.push_back({{}, slot, slot});
    }
    body.is_attacker = true;
    return state.attackers[id].attack;
}

void drop_attacker(WorldState& state, Slot slot) {
    Body& body = state.units.body(slot);
    if (!body.is_attacker) return;
    body.is_attacker = body.has_attack_order = false;
    const AttackerId id = state.units.vitals(slot).attacker;
    state.attackers[id] = state.attackers.back();
    state.units.vitals(state.attackers[id].slot).attacker = id;
    state.attackers.pop_back();
}

}  // namespace aurasim

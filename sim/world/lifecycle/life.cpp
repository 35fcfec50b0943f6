#include "sim/world/lifecycle/life.hpp"

#include "sim/world/buffs/timed_buffs.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"

namespace aurasim {

Amount hurt(WorldState& state, Slot slot, Amount amount, DamageKind kind, LifeSource /*source*/) {
    const Body& body = state.units.body(slot);
    if (!amount || !body.alive || state.invulnerable(body)) return zero;
    if (meets_armor(kind))
        amount = after_armor(amount, armor(state.stats(body), all_bonuses(state, slot)), *state.rules);
    if (!amount) return zero;
    set_life(state, slot, life_of(state, slot) - amount);
    if (body.has_fragile_buff) end_fragile_buffs(state, slot);
    return amount;
}

void heal(WorldState& state, Slot slot, Amount amount, HealingKind /*kind*/, LifeSource /*source*/) {
    if (amount && state.units.body(slot).alive) set_life(state, slot, life_of(state, slot) + amount);
}

}  // namespace aurasim

#include "sim/world/systems/combat.hpp"

#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/stats.hpp"

namespace aurasim {
namespace {

Amount after_armor(Amount raw, Amount armor_points, Amount per_point) {
    if (armor_points >= zero) return raw.scaled(one, one + std::max(per_point, zero) * armor_points);
    return raw * (Amount::whole(2) - power(one - std::clamp(per_point, zero, one), -armor_points));
}

}  // namespace

void take_life(Core& core, Slot slot, Amount amount) {
    const Body& body = core.units.body(slot);
    if (!amount || !body.alive || (amount > zero && core.invulnerable(body))) return;
    set_life(core, slot, life_of(core, slot) - amount);
}

void strike(Core& core, Slot attacker, Slot target, Amount damage) {
    Details& timers = core.units.details(attacker);
    timers.struck_at = timers.still_since = core.now;
    touch(core, attacker);
    if (core.invulnerable(core.units.body(target))) return;

    const Kit& target_kit = core.kit(core.units.body(target));
    const StatSheet offence = held_stats(core, attacker);
    const StatSheet defence = held_stats(core, target);
    const Amount raw =
        std::max(zero, (one + offence[Stat::damage_bonus]) * damage + offence[Stat::damage_flat]);
    const Amount dealt = after_armor(raw, armor(target_kit, defence), core.rules->constants().defense_armor);

    take_life(core, target, dealt);
    if ((target_kit.nature & (trait::mechanical | trait::structure)) == 0) {
        take_life(core, attacker, -(offence[Stat::lifesteal] * dealt));
    }
    if ((core.kit(core.units.body(attacker)).nature & trait::melee) != 0) {
        take_life(core, attacker, defence[Stat::thorns] * raw + defence[Stat::thorns_flat]);
    }
}

}  // namespace aurasim

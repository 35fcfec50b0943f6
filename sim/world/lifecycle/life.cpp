#include "sim/world/lifecycle/life.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/givers.hpp"

namespace aurasim {
namespace {

using Told = event::Combat::What;

/// Takes damage of any kind but direct past a unit's defences, and tells what each of them has prevented.
class Defences {
public:
    Defences(WorldState& state, Slot slot, DamageKind kind, const Impact& impact)
        : state_(state),
          slot_(slot),
          kind_(kind),
          impact_(impact),
          bonuses_(all_bonuses(state, slot)),
          armor_(armor(state.stats(slot), bonuses_)) {}

    Amount let_through(Amount amount) {
        amount_ = amount;
        const Passives& passives = state_.stats(slot_).passives;
        if (is_from_a_weapon(kind_)) {
            if (impact_.is_melee)
                lower_to(passives.melee_factor * amount_,
                         [](const Passives& it) { return one - it.melee_factor; });
            lower_to(after_skin(amount_, passives.skin, kind_, impact_),
                     [](const Passives& it) { return it.skin.reduction; });
        }
        if (bonuses_[Stat::damage_taken])
            amount_ = std::max(one + bonuses_[Stat::damage_taken], zero) * amount_;
        if (!is_from_a_weapon(kind_))
            lower_to(std::max(one - passives.spell_resistance, zero) * amount_,
                     [](const Passives& it) { return it.spell_resistance; });
        if (passives.shield_rate) meet_shield(passives);
        return finish(amount_, armor_);
    }

    /// Each aura and buff is worth the difference that its armor makes, with all the others as they are.
    void tell_armor(Amount dealt) const {
        if (!is_from_a_weapon(kind_) || !bonuses_[Stat::armor]) return;
        for_each_giver(state_, slot_, Stat::armor, [&](LifeSource source, Amount points) {
            const Amount saved = finish(amount_, armor_ - points) - dealt;
            state_.tell(saved > zero ? Told::prevented : Told::boosted, source, state_.units.body(slot_).id,
                        std::max(saved, -saved));
        });
    }

private:
    [[nodiscard]] Amount finish(Amount amount, Amount armor_points) const {
        return after_armor_and_table(amount, kind_, impact_.attack, state_.stats(slot_).type->defense,
                                     armor_points, *state_.rules);
    }

    void lower_to(Amount amount, Amount (*score)(const Passives&)) {
        if (amount < amount_ && state_.tells_combat())
            state_.tell(Told::prevented, passive_behind(state_, slot_, score), state_.units.body(slot_).id,
                        finish(amount_, armor_) - finish(amount, armor_));
        amount_ = amount;
    }

    void meet_shield(const Passives& passives) {
        if ((statuses_of(extras_of(state_, slot_).timed) & status::shielded) == 0) return;
        const Amount taken = taken_by_shield(amount_, passives, mana_of(state_, slot_));
        take_mana(state_, slot_, taken.scaled(one, passives.shield_rate));
        lower_to(amount_ - taken, [](const Passives& it) { return it.shield_rate; });
        if (!for_comparing(mana_of(state_, slot_))) end_buffs_with(state_, slot_, status::shielded);
    }

    WorldState& state_;
    Slot slot_;
    DamageKind kind_;
    const Impact& impact_;
    StatSheet bonuses_;
    Amount armor_;
    Amount amount_;
};

/// Returns how much of the damage gets past the unit's immunity and defences, and tells of the hit. Poison
/// leaves 1 life. Direct damage skips all this, and would pay for clearing a Defences if this were inlined.
[[gnu::noinline]] Amount resolve_hit(WorldState& state, Slot slot, Amount amount, DamageKind kind,
                                     LifeSource source, const Impact& impact) {
    if (state.stats(slot).is(status::immune) && !hurts_the_immune(kind, impact.attack)) return zero;
    Defences defences(state, slot, kind, impact);
    amount = defences.let_through(amount);
    if (kind == DamageKind::poison) amount = std::min(amount, life_of(state, slot) - one);
    if (amount > zero && state.tells_combat()) {
        state.tell(Told::hit, source, state.units.body(slot).id, amount, static_cast<std::uint8_t>(kind));
        defences.tell_armor(amount);
    }
    return amount;
}

void tell_healing(WorldState& state, UnitId unit, Amount amount, Amount lacking, HealingKind kind,
                  LifeSource source) {
    state.tell(Told::heal, source, unit, std::min(amount, lacking), static_cast<std::uint8_t>(kind));
    state.tell(Told::wasted, source, unit, amount - lacking);
}

}  // namespace

Amount hurt(WorldState& state, Slot slot, Amount amount, DamageKind kind, LifeSource source,
            const Impact& impact) {
    const Body& body = state.units.body(slot);
    if (!amount || !body.alive) return zero;
    if (state.invulnerable(body)) {
        const LifeSource shield = giver_of_status(state, slot, status::invulnerable);
        if (shield.ability) state.tell(Told::prevented, shield, body.id, amount);
        return zero;
    }
    if (kind == DamageKind::direct) {
        state.tell(Told::hit, source, body.id, amount, static_cast<std::uint8_t>(kind));
    } else {
        amount = resolve_hit(state, slot, amount, kind, source, impact);
    }
    if (amount <= zero) return zero;

    set_life(state, slot, life_of(state, slot) - amount);
    if (body.has_fragile_buff) end_fragile_buffs(state, slot);
    return amount;
}

void heal(WorldState& state, Slot slot, Amount amount, HealingKind kind, LifeSource source) {
    const Body& body = state.units.body(slot);
    if (!amount || !body.alive) return;
    const Amount life = life_of(state, slot);
    if (state.tells_combat())
        tell_healing(state, body.id, amount, state.stats(body).max_life - life, kind, source);
    set_life(state, slot, life + amount);
}

void tell_regeneration(WorldState& state) {
    state.units.for_each([&](Slot slot) {
        const Body& body = state.units.body(slot);
        if (!body.alive) return;
        const OwnRegeneration& own = state.stats(body).regeneration;
        const auto tell = [&](LifeSource source, Amount per_second) {
            tell_healing(state, body.id, per_second, health_of(state, slot).lacking_life(),
                         HealingKind::spell, source);
        };
        for_each_giver(state, slot, Stat::life_regen, tell);
        if (gate_is_open(own.gate, state.day, body.on_blight) || !gate_stops_all_natural_life(own))
            for_each_giver(state, slot, Stat::natural_life_regen, tell);
    });
}

}  // namespace aurasim

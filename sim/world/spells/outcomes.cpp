#include "sim/world/spells/outcomes.hpp"

#include "sim/world/buffs/timed_buffs.hpp"
#include "sim/world/lifecycle/beats.hpp"
#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

/// Each call operator lets one kind of outcome act on one unit.
class OutcomeRunner {
public:
    OutcomeRunner(WorldState& state, const Activation& use)
        : state_(state),
          use_(use),
          rank_(use.rank()),
          source_{state.units.body(use.caster).id, use.ability.id()},
          centre_(state.position(state.units.body(use.caster))) {}

    void operator()(const part::Damage& damage, const NearbyUnit& unit) {
        hurt(state_, unit.slot, amount_of(damage, rank_, centre_, unit.at, unit.edge), DamageKind::direct,
             source_);
    }

    void operator()(const part::Restore& restore, const NearbyUnit& unit) {
        give(unit.slot, amounts_of(restore, rank_));
    }

    void operator()(const part::Transfer& transfer, const NearbyUnit& unit) {
        const Purchase purchase = purchase_of(prices_of(transfer, rank_), mana_of(state_, use_.caster),
                                              health_of(state_, unit.slot));
        take_mana(state_, use_.caster, purchase.spent);
        give(unit.slot, purchase.given);
    }

    void operator()(const part::GiveBuff& outcome, const NearbyUnit& unit) {
        const bool on_hero = (state_.stats(unit.slot).nature & trait::hero) != 0;
        const auto buff = timed_buff_of(outcome, use_.ability, source_.unit, on_hero, state_.now,
                                        state_.rules->corrections());
        if (buff && give_timed_buff(state_, unit.slot, *buff) && outcome.from_the_start)
            play_due_beat(state_, unit.slot, key_of_buff(*buff));
    }

    void operator()(const part::Gain& gain, const NearbyUnit& unit) {
        edit_loadout(state_, unit.slot, [&](Loadout& loadout) {
            loadout.gains.strength += gain.strength.of(rank_);
            loadout.gains.agility += gain.agility.of(rank_);
            loadout.gains.intelligence += gain.intelligence.of(rank_);
        });
        if (!gain.life) return;
        const Health before = health_of(state_, unit.slot);
        edit_loadout(state_, unit.slot, [&](Loadout& loadout) { loadout.gains.life += gain.life.of(rank_); });
        add_rise_to_pools(state_, unit.slot, before);
    }

    void operator()(const part::Summon& /*summon*/, const NearbyUnit& /*caster*/) {
        command::Spawn spawn{
            .type = rank_.unit, .owner = state_.units.body(use_.caster).owner, .at = use_.at};
        if (rank_.duration > zero) spawn.lifetime = rank_.duration;
        summoned_ = spawn_unit(state_, spawn);
        if (state_.rules->corrections().summon_decay <= zero) return;
        edit_extras(state_, state_.units.find(summoned_).value()).decays = true;
        ++state_.summons.at(static_cast<std::size_t>(spawn.owner));
    }

    [[nodiscard]] UnitId summoned() const { return summoned_; }

private:
    void give(Slot slot, LifeAndMana amounts) {
        heal(state_, slot, amounts.life, HealingKind::spell, source_);
        take_mana(state_, slot, -amounts.mana);
    }

    WorldState& state_;
    const Activation& use_;
    const Rank& rank_;
    LifeSource source_;
    Point centre_;
    UnitId summoned_ = 0;
};

}  // namespace

UnitId apply_outcomes(WorldState& state, const Activation& use, std::span<const Target> targets) {
    if (targets.empty()) return 0;
    OutcomeRunner runner(state, use);
    for (const Target& target : targets) {
        for (const part::Outcome& outcome : use.row().outcomes) {
            // An earlier outcome may have killed the unit.
            if (!state.units.body(target.unit.slot).alive) break;
            std::visit([&](const auto& each) { runner(each, target.unit); }, outcome);
        }
    }
    return runner.summoned();
}

}  // namespace aurasim

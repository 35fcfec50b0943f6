#include "sim/world/spells/outcomes.hpp"

#include "sim/base/overloaded.hpp"
#include "sim/world/lifecycle/forms.hpp"
#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/rebirth.hpp"
#include "sim/world/lifecycle/spawning.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/selectors.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

// Outcomes hold outcomes, as deep as the rows of the table nest them.
// NOLINTBEGIN(misc-no-recursion)

bool passes(const WorldState& state, const Action& action, const part::If& test, Slot slot) {
    return is_on_side(test.side, action.owner, state.units.body(slot).owner, state.alliances) &&
           is_of_sort(test.sort, *state.stats(slot).type, extras_of(state, slot));
}

bool reaches(const WorldState& state, const Action& action, const part::Outcome& outcome, Slot slot) {
    return !action.is_stopped_by(state, slot) || (part::flags_of(outcome) & part::flag::passes_immunity) != 0;
}

Amount mana_to_take(const WorldState& state, const Action& action, const part::TakeMana& take, Slot slot) {
    const Amount taken = std::clamp(take.amount.of(action.rank()), zero, mana_of(state, slot));
    if (take.keeps != part::TakeMana::Keeps::what_it_lacks) return taken;
    const std::optional<Slot> caster = state.units.find(action.caster);
    return caster ? std::min(taken, health_of(state, *caster).lacking_mana()) : zero;
}

/// Each call operator lets one kind of outcome act on one unit.
class OutcomeRunner {
public:
    OutcomeRunner(WorldState& state, const Action& action, Results& results)
        : state_(state), action_(action), rank_(action.rank()), results_(results), centre_(action.at) {}

    void run(const part::Outcomes& outcomes, const part::Selector& selector) {
        centre_ = centre_of(action_, selector);
        run(outcomes, select_units(state_, action_, selector));
    }

    void run(const part::Outcomes& outcomes, std::span<const NearbyUnit> units) {
        units_ = units;
        for (const NearbyUnit& unit : units) run_on(outcomes, unit);
    }

    void operator()(const part::Damage& damage, const NearbyUnit& unit) {
        using Of = part::Damage::Of;
        Amount amount = amount_of(damage, rank_, centre_, unit.at, unit.edge);
        if (damage.of != Of::nothing)
            amount = amount *
                     (damage.of == Of::blow ? action_.blow->multiplied() : state_.stats(unit.slot).max_life);
        if (action_.share != one) amount = action_.share * amount;
        if (action_.most > zero) amount = std::min(amount, action_.most);
        if (damage.cap || damage.on_structures)
            amount = share_of_wave(amount, damage.cap, damage.on_structures, rank_, count_victims(),
                                   state_.stats(unit.slot).nature);
        const Amount taken = deal(unit.slot, amount);
        if (damage.heals_caster) give_to_caster({taken, zero});
    }

    void operator()(const part::Restore& restore, const NearbyUnit& unit) {
        const auto [life, mana] = amounts_of(restore, rank_);
        give(unit.slot, {share_of_wave(action_.share * life, restore.cap, restore.on_structures, rank_,
                                       units_.size(), state_.stats(unit.slot).nature),
                         mana});
    }

    void operator()(const part::Donate& donate, const NearbyUnit& unit) {
        const std::optional<Slot> found = caster();
        if (!found) return;
        const Slot giver = *found;
        const Amount life = std::max(std::min(donate.life.of(rank_), life_of(state_, giver) - one), zero);
        const Amount mana = std::clamp(donate.mana.of(rank_), zero, mana_of(state_, giver));
        if (life) set_life(state_, giver, life_of(state_, giver) - life);
        take_mana(state_, giver, mana);
        give(unit.slot, {life, mana});
    }

    void operator()(const part::TakeMana& take, const NearbyUnit& unit) {
        const Amount taken = mana_to_take(state_, action_, take, unit.slot);
        take_mana(state_, unit.slot, taken);
        if (take.keeps != part::TakeMana::Keeps::nothing) give_to_caster({zero, taken});
        const Amount damage = std::max(take.damage.of(rank_), zero) * taken;
        if (action_.blow != nullptr && !action_.blow->has_landed)
            action_.blow->added += damage;
        else
            deal(unit.slot, damage);
    }

    void operator()(const part::Sacrifice& sacrifice, const NearbyUnit& unit) {
        const Amount life = life_of(state_, unit.slot);
        const auto gain = [&](part::Number number, part::Number is_flat) {
            return std::max(is_flat.of(rank_) ? number.of(rank_) : number.of(rank_) * life, zero);
        };
        kill(state_, unit.slot);
        give_to_caster(
            {gain(sacrifice.life, sacrifice.life_is_flat), gain(sacrifice.mana, sacrifice.mana_is_flat)});
    }

    void operator()(const part::Dispel& outcome, const NearbyUnit& unit) {
        const bool is_foe = state_.alliances.is_foe(action_.owner, state_.units.body(unit.slot).owner);
        const bool by_side = static_cast<bool>(outcome.by_side.of(rank_));
        const Amount ended = Amount::whole(end_buffs_if(state_, unit.slot, [&](const TimedBuff& buff) {
            return !buff.resists_dispel && (!by_side || buff.is_bad != is_foe);
        }));
        const auto gain = [&](part::Number a_unit, part::Number a_buff) {
            return std::max(a_unit.of(rank_) + ended * a_buff.of(rank_), zero);
        };
        if (ended && (is_foe || !outcome.only_foes_yield.of(rank_)))
            give_to_caster({gain(outcome.life_a_unit, outcome.life_a_buff),
                            gain(outcome.mana_a_unit, outcome.mana_a_buff)});
        if (passes(state_, action_, {part::Side::foes, part::Sort::summoned, {}}, unit.slot))
            deal(unit.slot, std::max(outcome.damage.of(rank_), zero));
    }

    void operator()(const part::Transfer& transfer, const NearbyUnit& unit) {
        const std::optional<Slot> payer = caster();
        if (!payer) return;
        const Purchase purchase =
            purchase_of(prices_of(transfer, rank_), mana_of(state_, *payer), health_of(state_, unit.slot));
        take_mana(state_, *payer, purchase.spent);
        give(unit.slot, purchase.given);
    }

    void operator()(const part::GiveBuff& outcome, const NearbyUnit& unit) {
        const UnitType& type = *state_.stats(unit.slot).type;
        if ((outcome.statuses & status::transformed) != 0 && !is_in_form(*action_.ability.ability, type.id))
            return;
        const Slot measure = action_.lasts_by_target ? state_.units.find(action_.target).value() : unit.slot;
        const bool is_from_a_foe = state_.alliances.is_foe(state_.units.body(unit.slot).owner, action_.owner);
        const Giving giving{
            action_.ability, action_.caster, is_from_a_foe, &type, state_.stats(measure).type->is_hero(),
            state_.now,      action_.cast};
        if (std::optional<TimedBuff> buff = timed_buff_of(outcome, giving, *state_.rules))
            give_timed_buff(state_, unit.slot, std::move(*buff));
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
        command::Spawn spawn{.type = rank_.unit, .owner = action_.owner, .at = action_.at};
        if (rank_.duration > zero) spawn.lifetime = rank_.duration;
        results_.summoned = spawn_unit(state_, spawn);
        if (state_.rules->corrections().summon_decay <= zero) return;
        edit_extras(state_, state_.units.find(results_.summoned).value()).decays = true;
        ++state_.summons.at(static_cast<std::size_t>(spawn.owner));
    }

    void operator()(const part::Revive& revive, const NearbyUnit& corpse) {
        raise_unit(state_, corpse.slot, revive, rank_, action_.source());
    }

    void operator()(const part::Consume& /*consume*/, const NearbyUnit& unit) {
        if (UnitStore::is_scenery(unit.slot)) return remove_unit(state_, unit.slot);
        edit_extras(state_, unit.slot).corpse_until = 0;
        extras_changed(state_, unit.slot);
    }

    void operator()(const part::ChangeForm& /*change*/, const NearbyUnit& unit) {
        change_form(state_, unit.slot, action_.ability);
    }

    void operator()(const part::Boost& boost, const NearbyUnit& /*target*/) {
        action_.blow->factor = std::max(action_.blow->factor, boost.factor.of(rank_));
        action_.blow->added += boost.added.of(rank_);
    }

    void operator()(const part::If& test, const NearbyUnit& unit) {
        if (passes(state_, action_, test, unit.slot)) run_on(test.outcomes, unit);
    }

    void operator()(const part::Also& also, const NearbyUnit& /*unit*/) {
        OutcomeRunner(state_, action_, results_).run(also.outcomes, also.selector);
    }

    /// Blows look for this, by the status that the row's buff has.
    void operator()(const part::WhenStruck& /*later*/, const NearbyUnit& /*unit*/) {}

    void operator()(const part::Repeat& repeat, const NearbyUnit& /*unit*/) {
        keep_running(repeat, tick_of_wave(repeat.waves, rank_, state_.now, 0));
    }

    void operator()(const part::Chain& chain, const NearbyUnit& unit) {
        run_on(chain.outcomes, unit);
        if (chain.count.of(rank_).floor() > 1)
            keep_running(chain, tick_of_jump(state_.now, 1), one, {unit.id});
    }

    void operator()(const part::Sweep& sweep, const NearbyUnit& /*caster*/) {
        keep_running(sweep, state_.now, sweep.budget.of(rank_));
    }

private:
    void run_on(const part::Outcomes& outcomes, const NearbyUnit& unit) {
        for (const part::Outcome& outcome : outcomes) {
            // An earlier outcome may have killed the unit. An Also or a Chain still starts from its place.
            if (!state_.units.body(unit.slot).alive &&
                (part::flags_of(outcome) & part::flag::acts_on_the_dead) == 0)
                continue;
            if (reaches(state_, action_, outcome, unit.slot))
                std::visit([&](const auto& each) { (*this)(each, unit); }, outcome);
        }
    }

    [[nodiscard]] std::optional<Slot> caster() const { return state_.units.find(action_.caster); }

    /// Those of the selected units that can be hurt. They are counted before the first of them is.
    std::size_t count_victims() {
        const auto is_victim = [&](const NearbyUnit& unit) {
            return !state_.invulnerable(state_.units.body(unit.slot)) &&
                   !action_.is_stopped_by(state_, unit.slot);
        };
        if (!victims_) victims_ = static_cast<std::size_t>(std::ranges::count_if(units_, is_victim));
        return *victims_;
    }

    /// Returns the life that the unit has lost.
    Amount deal(Slot slot, Amount amount) {
        const Amount life = life_of(state_, slot);
        const Amount lost = std::min(hurt(state_, slot, amount, action_.kind(), action_.source()), life);
        results_.life_taken += lost;
        return lost;
    }

    void give(Slot slot, LifeAndMana amounts) {
        heal(state_, slot, amounts.life, HealingKind::spell, action_.source());
        take_mana(state_, slot, -amounts.mana);
    }

    void give_to_caster(LifeAndMana amounts) {
        if (const std::optional<Slot> slot = caster(); slot && state_.units.body(*slot).present)
            give(*slot, amounts);
    }

    /// `part` is one of the row's own outcomes.
    template <class Part>
    void keep_running(const Part& part, Tick next, Amount left = zero, std::vector<UnitId> met = {}) {
        if (next == never) return;
        const part::Outcomes& all = action_.row().outcomes;
        const auto place =
            std::ranges::find(all, &part,
                              [](const part::Outcome& each) { return std::get_if<Part>(&each); }) -
            all.begin();
        state_.fighting.spells.push_back({next, action_.cast, action_.ability.id(), action_.ability.rank,
                                          static_cast<std::uint8_t>(place), action_.caster, action_.target,
                                          action_.owner, action_.from, action_.at, state_.now, 0, left,
                                          std::move(met)});
    }

    WorldState& state_;
    const Action& action_;
    const Rank& rank_;
    Results& results_;
    Point centre_;  ///< Of the area from which the units were selected.
    std::span<const NearbyUnit> units_;
    std::optional<std::size_t> victims_;
};

}  // namespace

Results apply_outcomes(WorldState& state, const Action& action, const part::Outcomes& outcomes,
                       std::span<const NearbyUnit> units) {
    Results results;
    OutcomeRunner(state, action, results).run(outcomes, units);
    return results;
}

void apply_to_selected(WorldState& state, const Action& action, const part::Outcomes& outcomes,
                       const part::Selector& selector) {
    Results results;
    OutcomeRunner(state, action, results).run(outcomes, selector);
}

bool would_act_on(const WorldState& state, const Action& action, const part::Outcomes& outcomes, Slot slot) {
    const Rank& rank = action.rank();
    const Health health = health_of(state, slot);
    const auto is_needed = [&](LifeAndMana amounts) {
        return is_in_need(Gives{amounts.life > zero, amounts.mana > zero}.need_of(health));
    };
    const Overloaded acts{
        [&](const part::Restore& restore) { return is_needed(amounts_of(restore, rank)); },
        [&](const part::Donate& donate) {
            return is_needed({donate.life.of(rank), donate.mana.of(rank)});
        },
        [&](const part::Damage& damage) { return !damage.heals_caster || damage.amount.of(rank) > zero; },
        [&](const part::TakeMana& take) {
            return for_comparing(mana_to_take(state, action, take, slot)) > zero;
        },
        [&](const part::If& test) {
            return passes(state, action, test, slot) && would_act_on(state, action, test.outcomes, slot);
        },
        [&](const part::Chain& chain) { return would_act_on(state, action, chain.outcomes, slot); },
        [&](const part::Repeat& repeat) { return would_act_on(state, action, repeat.outcomes, slot); },
        [&](const part::Also& also) {
            return std::holds_alternative<part::Self>(also.selector) &&
                   would_act_on(state, action, also.outcomes, slot);
        },
        [&](const part::GiveBuff& buff) {
            return buff.until != part::GiveBuff::Until::life_is_full ||
                   (buff.statuses & status::stunned) != 0 || is_needed({one, zero});
        },
        [](const part::Consume& /*only_a_means*/) { return false; },
        [](const auto& /*any_other*/) { return true; },
    };
    return std::ranges::any_of(outcomes, [&](const part::Outcome& outcome) {
        return reaches(state, action, outcome, slot) && std::visit(acts, outcome);
    });
}

// NOLINTEND(misc-no-recursion)

}  // namespace aurasim

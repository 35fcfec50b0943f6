#include "sim/world/fights/riders.hpp"

#include "sim/world/spells/outcomes.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

using RiderStage = part::OnBlow::Stage;

/// Of several orbs only the earliest acts: a unit's own, and then that of the item which it has had longest.
Rawcode earliest_orb(const WorldState& state, Slot slot) {
    const std::vector<Rawcode>& items = extras_of(state, slot).orbs;
    std::pair<std::ptrdiff_t, Rawcode> earliest{std::ssize(items) + 1, {}};
    for (const AbilityCopy& copy : state.stats(slot).abilities) {
        if (!copy.works_with<part::OnBlow>() || !copy.row->find<part::OnBlow>()->is_orb) continue;
        earliest = std::min(
            earliest, {copy.item ? std::ranges::find(items, copy.item) - items.begin() : -1, copy.id()});
    }
    return earliest.second;
}

/// Rolls a rider's rising chance, and keeps count of its failures.
bool roll_chance(WorldState& state, Slot attacker, const AbilityCopy& rider, Amount percent, Luck luck) {
    std::vector<Streak>& streaks = edit_extras(state, attacker).streaks;
    auto streak = std::ranges::lower_bound(streaks, rider.id(), {}, &Streak::ability);
    if (streak == streaks.end() || streak->ability != rider.id())
        streak = streaks.insert(streak, {rider.id()});
    constexpr int certain_by = 10'000;
    const bool acts = rising_chance_comes_true(luck, rider.id(), percent, streak->failures);
    streak->failures = acts ? 0 : std::min(streak->failures + 1, certain_by);
    return acts;
}

/// Lets the attacker's riders that pass `is_due` act on a unit. `acted` hears of each.
template <class IsDue, class Acted>
void ride(WorldState& state, const Landing& landing, const NearbyUnit& unit, BlowChanges& changes,
          IsDue is_due, Acted acted) {
    if (!landing.attacker) return;
    const Slot attacker = *landing.attacker;
    const Blow& blow = *landing.blow;
    // A rider may move all stats, so they are looked up each time.
    for (std::size_t index = 0; index < state.stats(attacker).riders.size();
         ++index) {  // NOLINT(modernize-loop-convert)
        const AbilityCopy rider = state.stats(attacker).riders[index];
        const part::OnBlow& trigger = *rider.row->find<part::OnBlow>();
        if (!is_due(trigger) || (trigger.melee_only && !landing.impact.is_melee)) continue;
        if (trigger.is_orb && rider.id() != earliest_orb(state, attacker)) continue;
        Action action{rider,   blow.attacker, blow.owner, state.position(state.units.body(attacker)),
                      unit.id, unit.at};
        action.blow = &changes;
        if (!action.circle(unit.at, zero, trigger.side)
                 .admits(state.facts(state.units.body(unit.slot)), state.alliances))
            continue;
        if (trigger.chance &&
            (landing.weapon == nullptr ||
             !roll_chance(state, attacker, rider, trigger.chance.of(rider.numbers()), blow.luck)))
            continue;
        if (rider.row->has<part::Target>())
            apply_outcomes(state, action, rider.row->outcomes, {&unit, 1});
        else
            apply_to_selected(state, action, rider.row->outcomes, rider.row->selector);
        acted(rider.id());
    }
}

/// Lets the target's buffs act on a melee attacker.
void retaliate(WorldState& state, const Landing& landing) {
    const Slot target = landing.target.value();
    if (!landing.impact.is_melee || !state.units.body(target).has_extras) return;
    std::vector<Action> actions;
    for (const TimedBuff& buff : extras_of(state, target).timed) {
        if ((buff.statuses & status::retaliates) == 0) continue;
        const UnitId holder = landing.blow->target;
        actions.push_back({copy_at_rank(*state.rules, buff.ability, buff.rank).value(), holder,
                           state.units.body(target).owner, landing.at, holder, landing.at});
        actions.back().lasts_by_target = true;
    }
    const NearbyUnit attacker = state.locate(landing.attacker.value());
    for (const Action& action : actions)
        apply_outcomes(state, action, action.row().find<part::WhenStruck>()->outcomes, {&attacker, 1});
}

}  // namespace

RiderCredits ride_before_damage(WorldState& state, Landing& landing) {
    RiderCredits credits;
    if (state.stats(landing.attacker.value()).riders.empty()) return credits;
    // A blow out of Wind Walk is never multiplied.
    const RiderStage first = landing.blow->ambush ? RiderStage::add : RiderStage::multiply;
    BlowChanges seen = landing.changes;
    ride(
        state, landing, state.locate(landing.target.value()), landing.changes,
        [&](const part::OnBlow& trigger) {
            return trigger.stage >= first && trigger.stage != RiderStage::follow;
        },
        [&](Rawcode rider) {
            if (landing.changes.factor != seen.factor) credits.multiplied_by = rider;
            if (landing.changes.added != seen.added) credits.added_by = rider;
            seen = landing.changes;
        });
    return credits;
}

void ride_after_damage(WorldState& state, const Landing& landing) {
    retaliate(state, landing);
    if (state.stats(landing.attacker.value()).riders.empty()) return;
    BlowChanges changes = landing.changes;
    changes.has_landed = true;
    ride(
        state, landing, state.locate(landing.target.value()), changes,
        [](const part::OnBlow& trigger) { return trigger.stage == RiderStage::follow; },
        [](Rawcode /*rider*/) {});
}

void ride_on_splash(WorldState& state, const Landing& landing, const NearbyUnit& splashed) {
    BlowChanges changes = landing.changes;
    changes.has_landed = true;
    ride(
        state, landing, splashed, changes, [](const part::OnBlow& trigger) { return trigger.on_splash; },
        [](Rawcode /*rider*/) {});
}

}  // namespace aurasim

#include "sim/world/spells/pulses.hpp"

#include <algorithm>

#include "sim/model/pulses.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/spells/outcomes.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

void pulse_if_due(WorldState& state, TargetFinder& finder, UnitRef unit, AbilityCopy pulse) {
    if (!is_due(unit.id, period_of(pulse), state.now)) return;
    if (pulse.row->has_upkeep()) {
        const Amount upkeep = upkeep_of(pulse);
        if (!can_afford(mana_of(state, unit.slot), upkeep))
            return switch_ability(state, unit.slot, pulse, false);
        take_mana(state, unit.slot, upkeep);
    }
    const Activation use{unit.slot, pulse};
    const std::span<const NearbyUnit> targets = finder.select(use);
    if (!targets.empty()) apply_outcomes(state, action_of(state, use), pulse.row->outcomes, targets);
}

void take_turn(WorldState& state, TargetFinder& finder, UnitRef unit) {
    // A victim's death can move all stats, so they are looked up each time, and each ability is copied.
    const auto stats = [&]() -> const DerivedStats& { return state.stats(unit.slot); };
    if (const AbilityCopy* flame = burning_flame(stats(), extras_of(state, unit.slot).switched_on))
        pulse_if_due(state, finder, unit, *flame);
    // NOLINTNEXTLINE(modernize-loop-convert): a pulse may change the unit's stats.
    for (std::size_t index = 0; index < stats().pulses.size(); ++index)
        pulse_if_due(state, finder, unit, stats().pulses[index]);
    if (!is_due(unit.id, autocast_period, state.now)) return;
    for (const Rawcode alias : extras_of(state, unit.slot).switched_on) {
        if (const AbilityCopy* ability = find_autocast(stats(), alias))
            autocast(state, finder, unit.slot, *ability);
    }
}

}  // namespace

void run_pulses(WorldState& state, std::vector<UnitRef>& due) {
    TargetFinder finder(state);
    for_each_due(state, Timer::pulse, due, [&](UnitRef unit) {
        if (is_active(state.activity(state.units.body(unit.slot)))) take_turn(state, finder, unit);
        extras_changed(state, unit.slot);
    });
}

void switch_ability(WorldState& state, Slot slot, const AbilityCopy& ability, bool on) {
    if (is_switched_on(extras_of(state, slot), ability.id()) == on) return;
    std::vector<Rawcode>& switched_on = edit_extras(state, slot).switched_on;
    const auto place = std::ranges::lower_bound(switched_on, ability.id());
    on ? switched_on.insert(place, ability.id()) : switched_on.erase(place);
    if (on && !ability.row->has<part::Cast>()) take_mana(state, slot, ability.numbers().cost);
    state.units.body(slot).dirty = true;  // Its flame's effect changes at its next refresh.
    extras_changed(state, slot);
    if (!ability.row->has<part::Switched>()) return;
    if (!on) {
        end_buffs_if(state, slot, [&](const TimedBuff& buff) { return buff.code == ability.row->code; });
        return;
    }
    const Action action = action_of(state, {slot, ability});
    const NearbyUnit caster = state.locate(slot);
    state.tell(event::Combat::What::cast, action.source(), caster.id, zero);
    apply_outcomes(state, action, action.row().outcomes, {&caster, 1});
}

}  // namespace aurasim

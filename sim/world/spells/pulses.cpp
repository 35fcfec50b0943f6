#include "sim/world/spells/pulses.hpp"

#include <algorithm>

#include "sim/model/pulses.hpp"
#include "sim/world/buffs/timed_buffs.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/spells/casting.hpp"
#include "sim/world/spells/targets.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

void pulse_once(WorldState& state, TargetFinder& finder, Slot slot, const AbilityCopy& ability) {
    const Rank& rank = ability.numbers();
    const PulseKind kind = ability.pulse->kind;
    const std::optional<TimedBuff> disease =
        kind == PulseKind::disease ? disease_of(ability, state.now) : std::nullopt;
    const SpellArea area(state.facts(state.units.body(slot)), rank.area, rank.mask);
    for (const Target& victim : finder.victims(slot, ability, area)) {
        const NearbyUnit& unit = victim.unit;
        if (kind != PulseKind::disease) {
            take_life(state, unit.slot, pulse_damage(kind, rank, area.caster.at, unit.at));
        } else if (disease) {
            give_timed_buff(state, unit.slot, *disease);
        }
    }
}

void burn(WorldState& state, TargetFinder& finder, Slot slot, const AbilityCopy& flame) {
    if (flame.pulse->is_switched) {
        const Amount upkeep = flame_upkeep(flame.numbers());
        if (!can_afford(mana_of(state, slot), upkeep)) return switch_ability(state, slot, flame, false);
        take_mana(state, slot, upkeep);
    }
    pulse_once(state, finder, slot, flame);
}

void take_turn(WorldState& state, TargetFinder& finder, UnitRef unit) {
    const DerivedStats& stats = state.stats(unit.slot);
    const AbilityCopy* flame = burning_flame(stats, extras_of(state, unit.slot).switched_on);
    if (flame != nullptr && is_due(unit.id, flame_period(flame->numbers()), state.now))
        burn(state, finder, unit.slot, *flame);

    if (!is_due(unit.id, pulse_period, state.now)) return;
    for (const AbilityCopy& pulse : stats.pulses) pulse_once(state, finder, unit.slot, pulse);
    for (const Rawcode alias : extras_of(state, unit.slot).switched_on) {
        if (const AbilityCopy* ability = find_autocast(stats, alias))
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
    if (on && ability.pulse != nullptr) take_mana(state, slot, ability.numbers().cost);
    state.units.body(slot).dirty = true;  // Its flame's effect changes at its next refresh.
    extras_changed(state, slot);
}

}  // namespace aurasim

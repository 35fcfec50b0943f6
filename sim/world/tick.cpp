#include "sim/world/tick.hpp"

#include "sim/world/lifecycle/expiry.hpp"
#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/spells/pulses.hpp"
#include "sim/world/spells/running_spells.hpp"

namespace aurasim {

void TickRunner::simulate(WorldState& state) {
    movement_.run(state);
    refresh_.run(state);
    attacks_.run(state);
    run_pulses(state, units_);
    run_spells(state);
    if (state.combat_events == CombatEvents::all && state.now % ticks_per_second == 0)
        tell_regeneration(state);
    regenerate(state, units_);
    for (const UnitRef& drained : units_) kill(state, drained.slot);
    run_expiry(state, units_);
    state.work +=
        state.events.size() * work::event +
        (state.aura_grid.take_rewritten() + state.live_grid.take_rewritten()) * work::listed_emitter;
}

void TickRunner::advance(WorldState& state) {
    ++state.now;
    clear_for_reuse(state.events, state);
    state.commands = {};
    if (state.now >= state.daylight_may_change_at) update_daylight(state);
}

}  // namespace aurasim

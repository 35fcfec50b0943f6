#include "sim/world/tick.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/regeneration.hpp"

namespace aurasim {

void TickRunner::simulate(WorldState& state) {
    movement_.run(state);
    refresh_.run(state);
    regenerate(state, drained_);
    for (const UnitRef& unit : drained_) kill(state, unit.slot);
}

void TickRunner::advance(WorldState& state) {
    ++state.now;
    clear_for_reuse(state.events, state);
    state.commands = {};
    update_daylight(state);
}

}  // namespace aurasim

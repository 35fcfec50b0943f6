#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/pools.hpp"
#include "sim/world/systems/tick_steps.hpp"

namespace aurasim {

void regenerate(Core& core, Workspace& workspace) {
    ++core.regenerations;
    core.recent_days = core.recent_days << 1U | (core.day ? 1U : 0U);

    // That was all the regeneration. What is left is to find who has drained to death.
    std::vector<NamedSlot>& watched = workspace.watched;
    watched.clear();
    for (const Slot slot : core.watched) {
        Body& body = core.units.body(slot);
        if (body.watched && body.draining) watched.push_back({body.id, slot});
        body.watched = false;
    }
    core.watched.clear();
    std::ranges::sort(watched);
    for (const NamedSlot& unit : watched) set_life(core, unit.slot, life_of(core, unit.slot));
}

}  // namespace aurasim

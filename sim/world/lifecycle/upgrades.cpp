#include "sim/world/lifecycle/upgrades.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"

namespace aurasim {

void set_research(WorldState& state, int player, UpgradeLevel researched) {
    const Ruleset& rules = *state.rules;
    Research& research = state.research[static_cast<std::size_t>(player)];
    if (level_of(research, researched.upgrade) == researched.level) return;
    set_level(research, researched.upgrade, researched.level);
    if (!state.stats_cache.is_changed_by(rules, researched.upgrade)) return;

    // This emits no event, so the order of the units does not matter.
    state.units.for_each([&](Slot slot) {
        const Body& body = state.units.body(slot);
        if (body.owner != player || UnitStore::is_scenery(slot)) return;
        if (matters_to(rules, *state.stats(body).type, researched.upgrade))
            owner_or_research_changed(state, slot);
    });
}

}  // namespace aurasim

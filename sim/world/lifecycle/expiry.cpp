#include "sim/world/lifecycle/expiry.hpp"

#include "sim/world/lifecycle/beats.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/rebirth.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {

void run_expiry(WorldState& state, std::vector<UnitRef>& due) {
    for_each_due(state, Timer::expiry, due, [&](UnitRef unit) {
        if (extras_of(state, unit.slot).lies_through <= state.now) return remove_unit(state, unit.slot);
        finish_rebirth(state, unit.slot);
        play_due_beats(state, unit.slot);
        update_changing_buffs(state, unit.slot);
        end_timed_buffs(state, unit.slot, state.now);
        if (extras_of(state, unit.slot).lives_through <= state.now) kill_for_good(state, unit.slot);
        UnitExtras& extras = edit_extras(state, unit.slot);
        for (std::vector<Cooldown>* cooldowns : {&extras.cooldowns, &extras.item_cooldowns})
            std::erase_if(*cooldowns,
                          [&](const Cooldown& cooldown) { return cooldown.last_tick <= state.now; });
        extras_changed(state, unit.slot);
    });
}

}  // namespace aurasim

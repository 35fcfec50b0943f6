#include "sim/world/lifecycle/expiry.hpp"

#include "sim/world/lifecycle/life.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/rebirth.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

struct DueBeat {
    Beat beat;
    Rawcode ability;
};

/// Finds the first beat that is due, and sets the tick of its next one.
std::optional<DueBeat> take_due_beat(std::vector<TimedBuff>& timed, Tick now) {
    for (TimedBuff& buff : timed) {
        const auto dose =
            std::ranges::find_if(buff.doses, [&](const Dose& each) { return each.beat.next <= now; });
        Beat& beat = dose != buff.doses.end() ? dose->beat : buff.beat;
        if (beat.next > now) continue;
        schedule_next(beat, now);
        return DueBeat{beat, buff.ability};
    }
    return std::nullopt;
}

/// Gives and takes the life and the mana that the unit's timed buffs have due in this tick, in the order of
/// the buffs.
void play_due_beats(WorldState& state, Slot slot) {
    // A beat may end any of the unit's buffs, so each is looked up anew.
    while (const std::optional<DueBeat> due = take_due_beat(edit_extras(state, slot).timed, state.now)) {
        const auto& [beat, ability] = *due;
        if (beat.spares_sleepers && state.stats(slot).is(status::asleep)) continue;
        take_mana(state, slot, -beat.mana);
        if (beat.life < zero)
            hurt(state, slot, -beat.life, beat.kind, {beat.source, ability});
        else
            heal(state, slot, beat.life, HealingKind::spell, {beat.source, ability});
    }
    for (TimedBuff& buff : edit_extras(state, slot).timed)
        std::erase_if(buff.doses, [&](const Dose& dose) { return dose.last_tick <= state.now; });
}

}  // namespace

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

#include "sim/world/lifecycle/beats.hpp"

#include "sim/world/lifecycle/life.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

/// Plays the first due beat of a buff that passes the test. Returns false if there is none. A beat may end
/// any of the unit's buffs, so the caller must not hold on to them.
template <class Test>
bool play_first(WorldState& state, Slot slot, Test test) {
    const std::vector<TimedBuff>& timed = extras_of(state, slot).timed;
    const auto due = std::ranges::find_if(
        timed, [&](const TimedBuff& buff) { return buff.beat.next <= state.now && test(buff); });
    if (due == timed.end()) return false;
    const Beat beat = due->beat;
    const LifeSource source{beat.source, due->ability};
    edit_extras(state, slot).timed[static_cast<std::size_t>(due - timed.begin())].beat.next =
        later(state.now, beat.period);
    take_mana(state, slot, -beat.mana);
    if (beat.life < zero)
        hurt(state, slot, -beat.life, DamageKind::direct, source);
    else
        heal(state, slot, beat.life, HealingKind::spell, source);
    return true;
}

}  // namespace

void play_due_beat(WorldState& state, Slot slot, std::pair<Rawcode, Rawcode> key) {
    play_first(state, slot, [&](const TimedBuff& buff) { return key_of_buff(buff) == key; });
}

void play_due_beats(WorldState& state, Slot slot) {
    while (play_first(state, slot, [](const TimedBuff& /*any*/) { return true; })) {
    }
}

}  // namespace aurasim

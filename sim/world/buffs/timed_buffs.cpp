#include "sim/world/buffs/timed_buffs.hpp"

#include <algorithm>
#include <utility>

#include "sim/world/buffs/buff_art.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

void timed_buffs_changed(WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    const Body before = body;
    extras_changed(state, slot);
    if (before.has_timed_rates || body.has_timed_rates) update_rates(state, slot);
    if ((before.has_timed_speed || body.has_timed_speed) && body.walking()) state.walks.wake(body.walk);
}

template <class Ends>
void end_buffs_if(WorldState& state, Slot slot, Ends ends) {
    if (std::ranges::none_of(extras_of(state, slot).timed, ends)) return;
    const UnitId id = state.units.body(slot).id;
    std::vector<TimedBuff>& timed = edit_extras(state, slot).timed;
    for (const TimedBuff& buff : timed) {
        if (!ends(buff)) continue;
        if (buff.buff) state.events.emplace_back(event::BuffRemove{{id, buff.code, buff.buff}});
        destroy_effect(state, effect_of(*state.rules, id, buff));
    }
    std::erase_if(timed, ends);
    timed_buffs_changed(state, slot);
}

}  // namespace

bool give_timed_buff(WorldState& state, Slot slot, TimedBuff buff) {
    const UnitId id = state.units.body(slot).id;
    std::vector<TimedBuff>& timed = edit_extras(state, slot).timed;
    const auto place = std::ranges::lower_bound(timed, key_of_buff(buff), {}, key_of_buff);
    const bool is_new = place == timed.end() || key_of_buff(*place) != key_of_buff(buff);
    if (!is_new) {
        *place = renewed(*place, buff, state.rules->corrections());
    } else {
        if (buff.buff) state.events.emplace_back(event::BuffAdd{{id, buff.code, buff.buff}});
        buff.effect = spawn_effect(state, effect_of(*state.rules, id, buff));
        timed.insert(place, buff);
    }
    timed_buffs_changed(state, slot);
    return is_new;
}

bool holds_timed_buff(const WorldState& state, Slot slot, Rawcode code, Rawcode buff) {
    return std::ranges::binary_search(extras_of(state, slot).timed, std::pair(code, buff), {}, key_of_buff);
}

void end_timed_buffs(WorldState& state, Slot slot, Tick tick) {
    end_buffs_if(state, slot, [&](const TimedBuff& buff) { return buff.last_tick <= tick; });
}

void end_fragile_buffs(WorldState& state, Slot slot) {
    end_buffs_if(state, slot, [](const TimedBuff& buff) { return buff.fragile; });
}

}  // namespace aurasim

#include "sim/world/lifecycle/timed_buffs.hpp"

#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/lifecycle/forms.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

// A buff that ends can change a unit's form or end its channel, and that can end further buffs.
// NOLINTBEGIN(misc-no-recursion)

void timed_buffs_changed(WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    const Body before = body;
    extras_changed(state, slot);
    if (before.has_timed_rates || body.has_timed_rates) update_rates(state, slot);
    if ((before.has_timed_speed || body.has_timed_speed) && body.walking()) state.walks.wake(body.walk);

    const Statuses statuses = statuses_of(extras_of(state, slot).timed) & status::of_the_unit;
    if (statuses == state.stats(body).from_buffs) return;
    edit_loadout(state, slot, [](Loadout& /*unchanged*/) {});
    if ((statuses & (status::stunned | status::disarmed)) != 0) end_channel(state, slot);
}

/// Extra life adds as much to life as to its maximum. When it ends, life is only held to the new maximum.
void add_extra_life(WorldState& state, Slot slot, Amount amount) {
    if (!amount) return;
    const Amount life = life_of(state, slot);
    edit_loadout(state, slot, [&](Loadout& loadout) { loadout.gains.life += amount; });
    if (life) set_life(state, slot, life + std::max(amount, zero));
}

/// Whether the buff stands for an ability that is switched on. The first test spares most buffs the search.
bool is_of_a_switch(const TimedBuff& buff) {
    return buff.last_tick == never && code_has<part::Switched>(buff.code);
}

/// Undoes what a buff did beside its amounts.
void clean_up_after(WorldState& state, Slot slot, const TimedBuff& ended) {
    add_extra_life(state, slot, -ended.amounts[Stat::extra_life]);
    if ((ended.statuses & status::transformed) != 0)
        leave_form(state, slot, copy_at_rank(*state.rules, ended.ability, ended.rank).value());
    if ((ended.statuses & status::channelled) != 0) end_channel(state, slot);
    if (!is_of_a_switch(ended)) return;
    std::erase_if(edit_extras(state, slot).switched_on,
                  [&](Rawcode alias) { return state.rules->ability(alias)->code == ended.code; });
    extras_changed(state, slot);
}

}  // namespace

void give_timed_buff(WorldState& state, Slot slot, TimedBuff buff) {
    const UnitId id = state.units.body(slot).id;
    std::vector<TimedBuff>& timed = edit_extras(state, slot).timed;
    // A unit is cold only once, whatever made it so.
    for (const TimedBuff& held : timed) {
        if ((held.statuses & buff.statuses & status::cold) != 0) buff.code = held.code;
    }
    Amount more_life = buff.amounts[Stat::extra_life];
    const auto place = std::ranges::lower_bound(timed, key_of_buff(buff), {}, key_of_buff);
    if (place != timed.end() && key_of_buff(*place) == key_of_buff(buff)) {
        more_life = more_life - place->amounts[Stat::extra_life];
        renew(*place, std::move(buff), state.rules->corrections());
    } else {
        if (buff.buff) state.events.emplace_back(event::BuffAdd{{id, buff.code, buff.buff}});
        buff.effect = spawn_effect(state, effect_of(*state.rules, id, buff));
        timed.insert(place, std::move(buff));
    }
    timed_buffs_changed(state, slot);
    add_extra_life(state, slot, more_life);
}

const TimedBuff* find_timed_buff(const WorldState& state, Slot slot, Rawcode code, Rawcode buff) {
    const std::vector<TimedBuff>& timed = extras_of(state, slot).timed;
    const auto found = std::ranges::find(timed, std::pair(code, buff), key_of_buff);
    return found == timed.end() ? nullptr : &*found;
}

int end_buffs_if(WorldState& state, Slot slot, const std::function<bool(const TimedBuff&)>& ends) {
    if (std::ranges::none_of(extras_of(state, slot).timed, std::cref(ends))) return 0;
    const UnitId id = state.units.body(slot).id;
    std::vector<TimedBuff>& timed = edit_extras(state, slot).timed;
    std::vector<TimedBuff> to_clean_up;
    int with_an_id = 0;
    for (const TimedBuff& buff : timed) {
        if (!ends(buff)) continue;
        if (buff.buff) state.events.emplace_back(event::BuffRemove{{id, buff.code, buff.buff}});
        destroy_effect(state, effect_of(*state.rules, id, buff));
        with_an_id += buff.buff ? 1 : 0;
        if (buff.amounts[Stat::extra_life] ||
            (buff.statuses & (status::transformed | status::channelled)) != 0 || is_of_a_switch(buff))
            to_clean_up.push_back(buff);
    }
    std::erase_if(timed, std::cref(ends));
    timed_buffs_changed(state, slot);
    for (const TimedBuff& ended : to_clean_up) clean_up_after(state, slot, ended);
    return with_an_id;
}

void end_timed_buffs(WorldState& state, Slot slot, Tick tick) {
    end_buffs_if(state, slot, [&](const TimedBuff& buff) { return buff.last_tick <= tick; });
}

void end_fragile_buffs(WorldState& state, Slot slot) {
    end_buffs_if(state, slot, [](const TimedBuff& buff) { return buff.fragile; });
}

void end_buffs_with(WorldState& state, Slot slot, Statuses any_of) {
    end_buffs_if(state, slot, [&](const TimedBuff& buff) { return (buff.statuses & any_of) != 0; });
}

void dispel(WorldState& state, Slot slot) {
    end_buffs_if(state, slot, [](const TimedBuff& buff) { return !buff.resists_dispel; });
}

void end_lost_switches(WorldState& state, Slot slot) {
    end_buffs_if(state, slot, [&](const TimedBuff& buff) {
        if (!is_of_a_switch(buff)) return false;
        const AbilityCopy* copy = find_named_ability(state.stats(slot), buff.ability);
        return copy == nullptr || !copy->works();
    });
}

// NOLINTEND(misc-no-recursion)

void update_changing_buffs(WorldState& state, Slot slot) {
    const auto is_due = [&](const TimedBuff& buff) { return buff.changes_at <= state.now; };
    if (std::ranges::none_of(extras_of(state, slot).timed, is_due)) return;
    const bool is_full = !for_comparing(health_of(state, slot).lacking_life());
    for (TimedBuff& buff : edit_extras(state, slot).timed) {
        if (!is_due(buff)) continue;
        const AbilityCopy ability = copy_at_rank(*state.rules, buff.ability, buff.rank).value();
        const part::GiveBuff& outcome = *find_changing_buff(*ability.row);
        work_out(buff, outcome, ability.numbers(), state.stats(slot).type->is_hero(), state.now + 1);
        if (is_full && outcome.until == part::GiveBuff::Until::life_is_full) buff.last_tick = state.now;
    }
    timed_buffs_changed(state, slot);
}

}  // namespace aurasim

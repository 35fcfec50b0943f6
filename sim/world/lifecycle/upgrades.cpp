#include "sim/world/lifecycle/upgrades.hpp"

#include <unordered_map>

#include "sim/base/prefetch.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/timed_buffs.hpp"

namespace aurasim {
namespace {

std::vector<Slot> units_of(const WorldState& state, int player) {
    std::vector<Slot> slots;
    state.units.for_each([&](Slot slot) {
        if (state.units.body(slot).owner == player && !UnitStore::is_scenery(slot)) slots.push_back(slot);
    });
    return slots;
}

void derive_again(WorldState& state, int player) {
    // Units that shared their stats will do so again, so each set of stats is looked up once.
    std::unordered_map<StatsId, StatsId> successors;
    std::vector<UnitRef> newly_immune;
    std::vector<UnitRef> with_a_switch;
    const auto update = [&](Slot slot) {
        const StatsId old = state.units.body(slot).stats;
        const auto [entry, is_new] = successors.try_emplace(old);
        if (is_new)
            entry->second =
                state.acquire_stats(Loadout(state.stats(slot).loadout), player, state.stats(slot).from_buffs);
        if (entry->second == old) return;
        state.stats_cache.add_user(entry->second);
        if (!state.stats(slot).is(status::immune) && state.stats_cache[entry->second].is(status::immune))
            newly_immune.push_back({state.units.body(slot).id, slot});
        if (state.units.body(slot).has_extras &&
            std::ranges::any_of(state.stats(slot).abilities, &AbilityCopy::works_with<part::Switched>))
            with_a_switch.push_back({state.units.body(slot).id, slot});
        change_stats(state, slot, entry->second);
    };
    const auto load_records = [&](Slot slot) {
        prefetch(&state.units.body(slot));
        prefetch(&state.units.vitals(slot));
        prefetch(&state.units.leads(slot));
        prefetch(&state.units.details(slot));
    };
    // This emits no event, so the order of the units does not matter.
    const std::vector<Slot> slots = units_of(state, player);
    state.work += state.units.size() * work::scanned_unit + slots.size() * work::upgraded_unit;
    for_each_prefetched(
        std::span(slots), load_records, [](Slot /*slot*/) {}, update);
    for (const auto& [old, successor] : successors) state.stats_cache.release(successor);
    std::ranges::sort(newly_immune);
    for (const UnitRef unit : newly_immune) dispel(state, unit.slot);
    std::ranges::sort(with_a_switch);
    for (const UnitRef unit : with_a_switch) end_lost_switches(state, unit.slot);
}

}  // namespace

void set_research(WorldState& state, int player, UpgradeLevel researched) {
    Research& research = state.research[static_cast<std::size_t>(player)];
    if (level_of(research, researched.upgrade) == researched.level) return;
    set_level(research, researched.upgrade, researched.level);
    if (state.stats_cache.is_changed_by(*state.rules, researched.upgrade)) derive_again(state, player);
}

void set_handicap(WorldState& state, int player, Amount share) {
    if (std::exchange(state.handicaps[static_cast<std::size_t>(player)], share) != share)
        derive_again(state, player);
}

}  // namespace aurasim

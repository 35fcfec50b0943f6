#include "sim/world/saving/saving.hpp"

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/lifecycle/orders.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/saving/save_checks.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

void add_unit(WorldState& state, const SavedUnit& unit) {
    const StatsId stats =
        state.acquire_stats(unit.loadout, unit.owner, statuses_of(unit.extras.timed) & status::of_the_unit);
    check_saved_pools(state.stats_cache[stats], unit);
    const Slot slot = state.units.add(unit.id, unit.loadout.scenery);
    Body& body = state.units.body(slot);
    body.stats = stats;
    body.at = unit.at;
    body.owner = static_cast<std::uint8_t>(unit.owner);
    body.alive = !unit.dead;
    if (unit.loadout.scenery) return;

    body.hidden = unit.hidden;
    body.invisible = unit.invisible;
    body.invulnerable = unit.invulnerable;
    body.on_blight = unit.on_blight;
    body.watches_art = true;  // To be safe; its next refresh corrects this.
    state.units.vitals(slot) = {{unit.life, {}}, {unit.mana, {}}, state.regenerations};
    state.units.details(slot).last_acted_at = unit.struck_at;
    state.units.details(slot).still_since = unit.still_since;
    set_held(state, slot, unit.auras);
    state.units.set_effects(slot, unit.effects);
    if (unit.extras != UnitExtras()) (edit_extras(state, slot) = unit.extras).attack = {};
    if (unit.extras.attack != AttackState()) edit_attack(state, slot) = unit.extras.attack;
    body.has_attack_order = unit.extras.attack.has_order();
    if (unit.extras.decays) ++state.summons.at(body.owner);
    for_each_extra_effect(*state.rules, unit.id, unit.extras,
                          [&](const UnitEffect& /*effect*/) { ++state.extra_effects; });
    extras_changed(state, slot);
    if (unit.order) start_walking(state, slot, unit.order->goal, unit.order->travelled);
    if (unit.fresh) mark_fresh(state, slot);
    update_rates(state, slot);
    unit_changed(state, slot);
    state.unit_grid.note_arrival(state.grid_entry(slot));
}

/// Fills `unit` in place, so that its lists keep their memory.
void save_unit(const WorldState& state, Slot slot, SavedUnit& unit) {
    const Body& body = state.units.body(slot);
    unit.id = body.id;
    unit.loadout = state.stats(body).loadout;
    unit.owner = body.owner;
    unit.at = body.at;
    unit.order.reset();
    if (body.walking()) {
        unit.order = {state.walks[body.walk].path.goal(), state.walks[body.walk].travelled(state.moves)};
    }
    unit.life = life_of(state, slot);
    unit.mana = mana_of(state, slot);
    unit.dead = !body.alive;
    unit.hidden = body.hidden;
    unit.invisible = body.invisible;
    unit.invulnerable = body.invulnerable;
    unit.on_blight = body.on_blight;
    unit.fresh = body.fresh;
    unit.struck_at = state.units.details(slot).last_acted_at;
    unit.still_since = state.units.details(slot).still_since;
    list_held(state, slot, unit.auras);
    unit.effects.assign(state.units.effects(slot).begin(), state.units.effects(slot).end());
    unit.extras = body.has_extras || body.is_attacker ? extras_with_attack(state, slot) : UnitExtras();
}

}  // namespace

SavedGlobals save_globals(const WorldState& state) {
    SavedGlobals globals{state.now,   state.highest_unit,     state.last_effect,
                         state.clock, state.alliances.bits(), state.blight.spans()};
    for (int player = 0; player < state.alliances.slots(); ++player) {
        for (const UpgradeLevel& each : state.research[static_cast<std::size_t>(player)]) {
            globals.research.push_back({player, each.upgrade, each.level});
        }
    }
    globals.fighting = state.fighting;
    if (std::ranges::count(state.handicaps, one) != std::ssize(state.handicaps))
        globals.handicaps = state.handicaps;
    globals.script = state.script;
    return globals;
}

void save_units(const WorldState& state, const std::function<void(const SavedUnit&)>& visit) {
    std::vector<UnitRef> order;
    order.reserve(state.units.size());
    state.units.for_each([&](Slot slot) { order.push_back({state.units.body(slot).id, slot}); });
    std::ranges::sort(order, {}, &UnitRef::id);
    SavedUnit saved;
    for (const UnitRef& unit : order) {
        save_unit(state, unit.slot, saved);
        visit(saved);
    }
}

void restore_globals(WorldState& state, const SavedGlobals& globals) {
    check_saved_globals(state, globals);
    state.now = state.moves = state.regenerations = globals.tick;
    state.alliances_changed_at = state.blight_changed_at = state.daylight_changed_at = globals.tick;
    state.highest_unit = globals.highest_unit;
    state.last_effect = globals.last_effect;
    state.clock = globals.clock;
    state.fighting = globals.fighting;
    if (!globals.handicaps.empty()) state.handicaps = globals.handicaps;
    state.script = globals.script;
    update_daylight(state);
    for (int player = 0; player < state.alliances.slots(); ++player) {
        for (int other = 0; other < state.alliances.slots(); ++other) {
            state.alliances.set(
                player, other,
                (globals.allies[static_cast<std::size_t>(player)] & Alliances::bit(other)) != 0);
        }
    }
    for (const BlightSpan& span : globals.blight) state.blight.paint(span, true);
    for (const SavedResearch& each : globals.research) {
        set_level(state.research[static_cast<std::size_t>(each.player)], each.upgrade, each.level);
    }
}

void restore_unit(WorldState& state, const SavedUnit& unit) {
    try {
        check_saved_unit(state, unit);
        add_unit(state, unit);
    } catch (const InputError& error) {
        throw InputError(fmt::format("unit {}: {}", unit.id, error.what()));
    }
}

}  // namespace aurasim

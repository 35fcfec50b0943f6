#include "sim/world/saving/saving.hpp"

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/regeneration.hpp"
#include "sim/world/state/held_auras.hpp"

namespace aurasim {
namespace {

void require(bool holds, std::string_view otherwise) {
    if (!holds) throw InputError(std::string(otherwise));
}

template <class Items, class Key>
bool strictly_ascending(const Items& items, Key key) {
    return std::ranges::adjacent_find(items, std::greater_equal{}, key) == items.end();
}

void check_loadout(const Ruleset& rules, const Loadout& loadout) {
    const UnitType* type = rules.unit(loadout.type);
    require(loadout.scenery ? static_cast<bool>(loadout.type) : type != nullptr, "its type is unknown");
    require(loadout.level >= 1 && loadout.level <= (!loadout.scenery && type->is_hero() ? limits::level : 1),
            "its level is impossible");
    require(strictly_ascending(loadout.abilities, &OwnedAbility::ability) &&
                std::ranges::is_sorted(loadout.items),
            "its abilities or items are out of order");
    for (const OwnedAbility& owned : loadout.abilities) {
        const Ability* ability = rules.ability(owned.ability);
        require(ability != nullptr && owned.rank >= 1 && owned.rank <= ability->levels,
                "it owns an unknown ability or rank");
    }
    require(loadout.items.size() <= limits::items_carried, "it carries too many items");
    for (const Rawcode item : loadout.items) {
        require(rules.item(item) != nullptr, "it carries an unknown item");
    }
}

void check_auras_and_effects(const WorldState& state, const SavedUnit& unit) {
    const Ruleset& rules = *state.rules;
    for (const HeldAura& held : unit.auras) {
        require(held.lead < rules.auras().size() && held.provider != 0, "it holds an unknown aura");
    }
    require(strictly_ascending(unit.auras, [&](const HeldAura& held) { return rules.aura(held.lead).group; }),
            "it holds a group twice");
    for (const ShownEffect& effect : unit.effects) {
        require(
            effect.group < rules.group_count() && effect.art != no_art && effect.art < rules.arts().size(),
            "it shows an unknown effect");
        require(effect.id != 0 && effect.id <= state.last_effect,
                "it shows an effect that was never spawned");
    }
    require(strictly_ascending(unit.effects, &ShownEffect::slot), "it has two effects in one slot");
}

void check_unit(const WorldState& state, const SavedUnit& unit) {
    require(unit.id != 0 && unit.id <= state.highest_unit && !state.units.find(unit.id),
            "its id is repeated or was never given");
    require(state.units.size() < limits::units, "the world has too many units");
    require(state.alliances.has_slot(unit.owner), "its owner is no player");
    require(unit.at.in_world() && (!unit.order || unit.order->goal.in_world()), "it is outside the world");
    require(std::max(unit.struck_at, unit.still_since) <= state.now, "its fade times lie in the future");
    check_loadout(*state.rules, unit.loadout);
    check_auras_and_effects(state, unit);
    const bool inert = unit.dead || unit.loadout.scenery;
    require(inert ? unit.life == zero : unit.life > zero, "its life contradicts whether it lives");
    require(!inert || (!unit.order && !unit.fresh && unit.auras.empty() && unit.effects.empty()),
            "it has what only the living have");
    require(
        !unit.loadout.scenery || (!unit.dead && unit.loadout.abilities.empty() && unit.loadout.items.empty()),
        "it has what no scenery has");
    if (!unit.order) return;
    const Amount travelled = unit.order->travelled;
    require(travelled == zero || (travelled > zero && travelled < Path(unit.at, unit.order->goal).length()),
            "it is past its goal");
}

void add_unit(WorldState& state, const SavedUnit& unit) {
    const StatsId stats = state.stats_cache.acquire(*state.rules, unit.loadout);
    require(unit.life <= state.stats_cache[stats].max_life && unit.mana >= zero &&
                unit.mana <= state.stats_cache[stats].max_mana,
            "its life or mana is outside 0 to its maximum");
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
    body.has_sources = true;  // To be safe; its next refresh corrects this.
    state.units.vitals(slot) = {{unit.life, {}}, {unit.mana, {}}, state.regenerations};
    state.units.details(slot).struck_at = unit.struck_at;
    state.units.details(slot).still_since = unit.still_since;
    set_held(state, slot, unit.auras);
    state.units.set_effects(slot, unit.effects);
    if (unit.order) start_walking(state, slot, unit.order->goal, unit.order->travelled);
    if (unit.fresh) mark_fresh(state, slot);
    update_rates(state, slot);
    unit_changed(state, slot);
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
    unit.struck_at = state.units.details(slot).struck_at;
    unit.still_since = state.units.details(slot).still_since;
    list_held(state, slot, unit.auras);
    unit.effects.assign(state.units.effects(slot).begin(), state.units.effects(slot).end());
}

}  // namespace

SavedGlobals save_globals(const WorldState& state) {
    return {state.now,   state.highest_unit,     state.last_effect,
            state.clock, state.alliances.bits(), state.blight.spans()};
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
    constexpr EffectId max_effects = EffectId{1} << 62U;
    require(globals.tick <= limits::tick + 1 && globals.last_effect <= max_effects,
            "its tick or its count of effects is past the limit");
    const Amount hour = globals.clock.hour;
    const bool never_set = globals.clock == ClockSetting();
    require(never_set || (globals.clock.tick <= globals.tick && hour >= zero &&
                          hour < state.rules->constants().day_hours),
            "its clock is impossible");
    require(std::ssize(globals.allies) == state.alliances.slots(),
            "its alliances are for another number of players");

    state.now = state.moves = state.regenerations = globals.tick;
    state.alliances_changed_at = state.blight_changed_at = state.daylight_changed_at = globals.tick;
    state.highest_unit = globals.highest_unit;
    state.last_effect = globals.last_effect;
    state.clock = globals.clock;
    update_daylight(state);
    for (int player = 0; player < state.alliances.slots(); ++player) {
        for (int other = 0; other < state.alliances.slots(); ++other) {
            state.alliances.set(
                player, other,
                (globals.allies[static_cast<std::size_t>(player)] & Alliances::bit(other)) != 0);
        }
    }
    for (const BlightSpan& span : globals.blight) {
        require(std::min(span.row, span.first) >= -BlightMap::last_point &&
                    std::max(span.row, span.last) <= BlightMap::last_point,
                "its blight is outside the world");
        state.blight.paint(span, true);
    }
}

void restore_unit(WorldState& state, const SavedUnit& unit) {
    try {
        check_unit(state, unit);
        add_unit(state, unit);
    } catch (const InputError& error) {
        throw InputError(fmt::format("unit {}: {}", unit.id, error.what()));
    }
}

void check_restored(const WorldState& state) {
    std::vector<EffectId> ids;
    ids.reserve(state.units.effect_count());
    state.units.for_each([&](Slot slot) {
        for (const ShownEffect& effect : state.units.effects(slot)) ids.push_back(effect.id);
    });
    std::ranges::sort(ids);
    require(std::ranges::adjacent_find(ids) == ids.end(), "two effects have the same id");
}

}  // namespace aurasim

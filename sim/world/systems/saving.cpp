#include "sim/world/systems/saving.hpp"

#include <fmt/format.h>

#include "sim/base/error.hpp"
#include "sim/world/systems/holdings.hpp"
#include "sim/world/systems/lifecycle.hpp"
#include "sim/world/systems/pools.hpp"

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

void check_auras_and_effects(const Core& core, const SavedUnit& unit) {
    const Ruleset& rules = *core.rules;
    for (const HeldAura& held : unit.auras) {
        require(held.lead < rules.auras().size() && held.provider != 0, "it holds an unknown aura");
    }
    require(strictly_ascending(unit.auras, [&](const HeldAura& held) { return rules.aura(held.lead).group; }),
            "it holds a group twice");
    for (const ShownEffect& effect : unit.effects) {
        require(
            effect.group < rules.group_count() && effect.art != no_art && effect.art < rules.arts().size(),
            "it shows an unknown effect");
        require(effect.id != 0 && effect.id <= core.last_effect, "it shows an effect that was never spawned");
    }
    require(strictly_ascending(unit.effects, &ShownEffect::slot), "it has two effects in one slot");
}

void check_unit(const Core& core, const SavedUnit& unit) {
    require(unit.id != 0 && unit.id <= core.highest_unit && !core.units.find(unit.id),
            "its id is repeated or was never given");
    require(core.units.size() < limits::units, "the world has too many units");
    require(core.alliances.has_slot(unit.owner), "its owner is no player");
    require(unit.at.in_world() && (!unit.order || unit.order->goal.in_world()), "it is outside the world");
    require(std::max(unit.struck_at, unit.still_since) <= core.now, "its fade times lie in the future");
    check_loadout(*core.rules, unit.loadout);
    check_auras_and_effects(core, unit);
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

void add_unit(Core& core, const SavedUnit& unit) {
    const KitId kit = core.kits.acquire(*core.rules, unit.loadout);
    require(unit.life <= core.kits[kit].max_life && unit.mana >= zero && unit.mana <= core.kits[kit].max_mana,
            "its life or mana is outside 0 to its maximum");
    const Slot slot = core.units.add(unit.id, unit.loadout.scenery);
    Body& body = core.units.body(slot);
    body.kit = kit;
    body.at = unit.at;
    body.owner = static_cast<std::uint8_t>(unit.owner);
    body.alive = !unit.dead;
    if (unit.loadout.scenery) return;

    body.hidden = unit.hidden;
    body.invisible = unit.invisible;
    body.invulnerable = unit.invulnerable;
    body.on_blight = unit.on_blight;
    body.has_sources = true;  // Its next refresh finds out.
    core.units.vitals(slot) = {{unit.life, {}}, {unit.mana, {}}, core.regenerations};
    core.units.details(slot).struck_at = unit.struck_at;
    core.units.details(slot).still_since = unit.still_since;
    hold(core, slot, unit.auras);
    core.units.set_effects(slot, unit.effects);
    if (unit.order) start_walk(core, slot, unit.order->goal, unit.order->travelled);
    if (unit.fresh) mark_fresh(core, slot);
    update_rates(core, slot);
    touch(core, slot);
}

}  // namespace

SavedGlobals save_globals(const Core& core) {
    return {core.now,   core.highest_unit,     core.last_effect,
            core.clock, core.alliances.bits(), core.blight.spans()};
}

void save_unit(const Core& core, Slot slot, SavedUnit& unit) {
    const Body& body = core.units.body(slot);
    unit.id = body.id;
    unit.loadout = core.kit(body).loadout;
    unit.owner = body.owner;
    unit.at = body.at;
    unit.order.reset();
    if (body.walking()) {
        unit.order = {core.walks[body.walk].path.goal(), core.walks[body.walk].travelled(core.moves)};
    }
    unit.life = life_of(core, slot);
    unit.mana = mana_of(core, slot);
    unit.dead = !body.alive;
    unit.hidden = body.hidden;
    unit.invisible = body.invisible;
    unit.invulnerable = body.invulnerable;
    unit.on_blight = body.on_blight;
    unit.fresh = body.fresh;
    unit.struck_at = core.units.details(slot).struck_at;
    unit.still_since = core.units.details(slot).still_since;
    list_held(core, slot, unit.auras);
    unit.effects.assign(core.units.effects(slot).begin(), core.units.effects(slot).end());
}

void restore_globals(Core& core, const SavedGlobals& globals) {
    constexpr EffectId most_effects = EffectId{1} << 62U;
    require(globals.tick <= limits::tick + 1 && globals.last_effect <= most_effects,
            "its tick or its count of effects is past the limit");
    const Amount hour = globals.clock.hour;
    const bool never_set = globals.clock == ClockSetting();
    require(never_set || (globals.clock.tick <= globals.tick && hour >= zero &&
                          hour < core.rules->constants().day_hours),
            "its clock is impossible");
    require(std::ssize(globals.allies) == core.alliances.slots(),
            "its alliances are for another number of players");

    core.now = core.moves = core.regenerations = globals.tick;
    core.alliances_changed_at = core.blight_changed_at = core.daylight_changed_at = globals.tick;
    core.highest_unit = globals.highest_unit;
    core.last_effect = globals.last_effect;
    core.clock = globals.clock;
    update_daylight(core);
    for (int player = 0; player < core.alliances.slots(); ++player) {
        for (int other = 0; other < core.alliances.slots(); ++other) {
            core.alliances.set(
                player, other,
                (globals.allies[static_cast<std::size_t>(player)] & Alliances::bit(other)) != 0);
        }
    }
    for (const BlightSpan& span : globals.blight) {
        require(std::min(span.row, span.first) >= -BlightMap::last_point &&
                    std::max(span.row, span.last) <= BlightMap::last_point,
                "its blight is outside the world");
        core.blight.paint(span, true);
    }
}

void restore_unit(Core& core, const SavedUnit& unit) {
    try {
        check_unit(core, unit);
        add_unit(core, unit);
    } catch (const InputError& error) {
        throw InputError(fmt::format("unit {}: {}", unit.id, error.what()));
    }
}

void check_restored(const Core& core) {
    std::vector<EffectId> ids;
    ids.reserve(core.units.effect_count());
    core.units.for_each([&](Slot slot) {
        for (const ShownEffect& effect : core.units.effects(slot)) ids.push_back(effect.id);
    });
    std::ranges::sort(ids);
    require(std::ranges::adjacent_find(ids) == ids.end(), "two effects have the same id");
}

}  // namespace aurasim

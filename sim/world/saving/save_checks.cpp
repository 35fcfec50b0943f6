#include "sim/world/saving/save_checks.hpp"

#include <algorithm>
#include <functional>

#include "sim/base/error.hpp"
#include "sim/model/lingering.hpp"
#include "sim/model/spells.hpp"
#include "sim/world/lifecycle/buff_art.hpp"
#include "sim/world/saving/fight_checks.hpp"
#include "sim/world/state/extras.hpp"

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
        const Tick until = held.lingers_until;
        require(
            until == 0 || (rules.switches().auras_linger() && until % refresh_period == 0 &&
                           until <= end_of_lingering(state.now) && until + retail_refresh_period > state.now),
            "it holds an aura that cannot linger so long");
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

void check_timed_buffs(const WorldState& state, const UnitExtras& extras) {
    const Ruleset& rules = *state.rules;
    require(strictly_ascending(extras.timed, key_of_buff), "its timed buffs are out of order");
    for (const TimedBuff& buff : extras.timed) {
        const Ability* ability = rules.ability(buff.ability);
        require(ability != nullptr && (ability->code == buff.code || (buff.statuses & status::cold) != 0) &&
                    find_family(buff.code) == nullptr && (!buff.buff || rules.buff(buff.buff) != nullptr),
                "it holds an unknown timed buff");
        require(buff.last_tick >= state.now, "it holds a timed buff that has ended");
        require(buff.beat.next >= state.now && buff.beat.period >= 1, "a timed buff has an impossible beat");
        require((buff.effect != 0) == (rules.art_of_buff(buff.buff) != no_art),
                "a timed buff contradicts its effect");
    }
}

void check_charges(const Ruleset& rules, const SavedUnit& unit) {
    require(strictly_ascending(unit.extras.spent_charges, &SpentCharges::item),
            "its charges are out of order");
    for (const SpentCharges& spent : unit.extras.spent_charges) {
        const Item* item = rules.item(spent.item);
        require(item != nullptr && spent.count > 0 && charges_left(*item, unit.loadout, spent.count) >= 0 &&
                    (!item->perishable || spent.count < item->uses),
                "it has spent charges that it never had");
    }
}

void check_extras(const WorldState& state, const SavedUnit& unit) {
    const Ruleset& rules = *state.rules;
    const UnitExtras& extras = unit.extras;
    if (extras == UnitExtras()) return;
    require(!unit.loadout.scenery, "it has what no scenery has");
    require(!unit.dead || extras == after_death(extras), "it has what only the living have");
    check_timed_buffs(state, extras);
    check_charges(rules, unit);
    check_saved_fighter(state, unit);
    require(strictly_ascending(extras.cooldowns, &Cooldown::ability) &&
                strictly_ascending(extras.switched_on, std::identity()),
            "its cooldowns or switched abilities are out of order");
    for (const Cooldown& cooldown : extras.cooldowns) {
        require(rules.ability(cooldown.ability) != nullptr && cooldown.last_tick >= state.now,
                "it has a cooldown that is unknown or has ended");
    }
    require(strictly_ascending(extras.item_cooldowns, &Cooldown::ability) &&
                std::ranges::all_of(
                    extras.item_cooldowns,
                    [&](const Cooldown& each) { return each.ability && each.last_tick >= state.now; }),
            "its items' cooldowns are out of order, or have ended");
    for (const Rawcode alias : extras.switched_on) {
        const Ability* ability = rules.ability(alias);
        require(ability != nullptr && is_switchable(ability->code),
                "it has switched on what cannot be switched");
    }
    require(extras.lives_through >= state.now, "its lifetime has ended");
    require(
        extras.lies_through >= state.now && (extras.lies_through == never || (unit.dead && extras.decays)),
        "the tick of its removal is impossible");
    require(extras.flame == FlameEffect() ||
                (extras.flame.effect != 0 && code_has<part::Periodic>(extras.flame.code) &&
                 rules.art_of_buff(extras.flame.buff) != no_art),
            "it shows an unknown flame");
    for_each_extra_effect(rules, unit.id, extras, [&](const UnitEffect& effect) {
        require(effect.effect <= state.last_effect, "it shows an effect that was never spawned");
    });
}

}  // namespace

void check_saved_globals(const WorldState& state, const SavedGlobals& globals) {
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
    require(globals.handicaps.empty() || (globals.handicaps.size() == globals.allies.size() &&
                                          std::ranges::min(globals.handicaps) > zero),
            "its handicaps are impossible");
    require(std::ranges::is_sorted(globals.script.hidden), "its list of hidden units is out of order");
    check_saved_fighting(state, globals);
    for (const BlightSpan& span : globals.blight) {
        require(std::min(span.row, span.first) >= -BlightMap::last_point &&
                    std::max(span.row, span.last) <= BlightMap::last_point,
                "its blight is outside the world");
    }
    require(
        strictly_ascending(globals.research,
                           [](const SavedResearch& each) { return std::pair(each.player, each.upgrade); }),
        "its research is out of order");
    for (const SavedResearch& each : globals.research) {
        const Upgrade* upgrade = state.rules->upgrade(each.upgrade);
        require(state.alliances.has_slot(each.player) && upgrade != nullptr && each.level >= 1 &&
                    each.level <= upgrade->max_level,
                "its research names an unknown player, upgrade or level");
    }
}

void check_saved_unit(const WorldState& state, const SavedUnit& unit) {
    require(unit.id != 0 && unit.id <= state.highest_unit && !state.units.find(unit.id),
            "its id is repeated or was never given");
    require(state.units.size() < limits::units, "the world has too many units");
    require(state.alliances.has_slot(unit.owner), "its owner is no player");
    require(unit.at.in_world() && (!unit.order || unit.order->goal.in_world()), "it is outside the world");
    require(std::max(unit.struck_at, unit.still_since) <= state.now, "its fade times lie in the future");
    check_loadout(*state.rules, unit.loadout);
    check_auras_and_effects(state, unit);
    check_extras(state, unit);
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

void check_saved_pools(const DerivedStats& stats, const SavedUnit& unit) {
    require(unit.life <= stats.max_life && unit.mana >= zero && unit.mana <= stats.max_mana,
            "its life or mana is outside 0 to its maximum");
}

void check_restored(const WorldState& state) {
    std::vector<EffectId> ids;
    ids.reserve(state.units.effect_count() + state.extra_effects);
    state.units.for_each([&](Slot slot) {
        for (const ShownEffect& effect : state.units.effects(slot)) ids.push_back(effect.id);
        for_each_extra_effect(*state.rules, 0, extras_of(state, slot),
                              [&](const UnitEffect& effect) { ids.push_back(effect.effect); });
    });
    std::ranges::sort(ids);
    require(std::ranges::adjacent_find(ids) == ids.end(), "two effects have the same id");
}

}  // namespace aurasim

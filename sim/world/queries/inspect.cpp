#include "sim/world/queries/inspect.hpp"

#include "sim/world/auras/aura_query.hpp"
#include "sim/world/buffs/buff_art.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {

std::optional<Invisibility> why_invisible(const WorldState& state, Slot slot) {
    if (!state.units.body(slot).alive || UnitStore::is_scenery(slot)) return std::nullopt;
    return cause_of_invisibility(state.stealth(slot), state.stats(slot).passives, state.day, state.now);
}

UnitGlance glance_at(const WorldState& state, Slot slot) {
    const DerivedStats& stats = state.stats(slot);
    return {state.summary(slot),
            life_of(state, slot),
            stats.max_life,
            mana_of(state, slot),
            stats.max_mana,
            state.units.body(slot).hidden,
            why_invisible(state, slot).has_value(),
            stats.auras};
}

UnitState inspect_unit(const WorldState& state, Slot slot) {
    const Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    UnitState unit;
    static_cast<UnitGlance&>(unit) = glance_at(state, slot);
    unit.loadout = stats.loadout;
    unit.invulnerable = state.invulnerable(body);
    unit.extras = extras_of(state, slot);
    unit.next_tick = state.regenerations;
    for (const UpgradeLevel& researched : state.research[body.owner]) {
        if (!unit.scenery && lists_upgrade(*stats.type, researched.upgrade))
            unit.upgrades.push_back(researched);
    }
    if (unit.dead || unit.scenery) return unit;

    if (body.walking()) unit.goal = state.walks[body.walk].path.goal();
    StatSheet live;
    AuraQuery query;
    add_live_groups(live, *state.rules, query.run(state, state.live_grid, body, unit.at),
                    stats.bases[state.day]);
    unit.from_auras = held_sums(state, slot) += live;
    unit.bonuses = all_bonuses(state, slot) += live;
    unit.life_regen =
        life_rate(stats.regeneration, RateSheet(unit.bonuses), state.day, body.on_blight).per_second();
    unit.mana_regen = mana_rate(stats.regeneration, RateSheet(unit.bonuses), state.day);
    unit.armor = armor(stats, unit.bonuses);
    unit.move_speed = move_speed(stats, unit.bonuses[Stat::move_speed]);
    unit.attack_speed = attack_speed(stats, unit.bonuses);
    for_each_lead(state, slot, [&](Lead lead) { unit.leads.push_back(lead); });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        unit.effects.push_back(state.describe(body.id, effect));
    }
    for_each_extra_effect(*state.rules, body.id, unit.extras,
                          [&](const UnitEffect& effect) { unit.effects.push_back(effect); });
    return unit;
}

std::vector<AuraReach> reach_of(const WorldState& state, Slot provider) {
    const UnitFacts giver = state.facts(state.units.body(provider));
    std::vector<AuraReach> all;
    for (const AuraId aura : state.stats(provider).auras) all.push_back({aura, {}});
    if (all.empty()) return all;

    state.units.for_each([&](Slot slot) {
        const UnitFacts recipient = state.facts(state.units.body(slot));
        for (AuraReach& reach : all) {
            if (reach_verdict(state.rules->aura(reach.aura), giver, recipient, state.alliances,
                              state.rules->switches()) == Verdict::applies) {
                reach.units.push_back(recipient.id);
            }
        }
    });
    for (AuraReach& reach : all) std::ranges::sort(reach.units);
    return all;
}

void add_to_picture(const WorldState& state, Slot slot, Picture& picture) {
    const UnitId id = (picture.units.emplace_back() = state.summary(slot)).unit;
    for_each_lead(state, slot, [&](Lead lead) {
        if (const Aura& aura = state.rules->aura(lead.aura); aura.buff) {
            picture.buffs.emplace_back() = WorldState::describe(id, aura);
        }
    });
    for (const ShownEffect& effect : state.units.effects(slot)) {
        picture.effects.emplace_back() = state.describe(id, effect);
    }
    if (!state.units.body(slot).has_extras) return;

    const UnitExtras& extras = extras_of(state, slot);
    for (const TimedBuff& buff : extras.timed) {
        if (buff.buff) picture.buffs.push_back({id, buff.code, buff.buff});
    }
    for_each_extra_effect(*state.rules, id, extras,
                          [&](const UnitEffect& effect) { picture.effects.push_back(effect); });
}

Picture picture_of_all(const WorldState& state) {
    const UnitStore& units = state.units;
    Picture picture;
    const auto reserve = []<class Item>(std::vector<Item>& items, std::size_t count) {
        items.reserve(count);
        ask_for_huge_pages(items.data(), count * sizeof(Item));
    };
    reserve(picture.units, units.size());
    reserve(picture.effects, units.effect_count() + state.extra_effects);
    // More than most worlds need, but pages that are never written take no memory.
    reserve(picture.buffs, 4 * units.size());
    units.for_each([&](Slot slot) {
        constexpr std::uint32_t ahead = 16;
        const Slot coming = Slot::at(slot.bucket(), slot.index() + ahead);
        if (coming.index() < units.bucket(slot.bucket()).bodies.size()) {
            if (const Body& body = units.body(coming); body.walking()) prefetch(&state.walks[body.walk]);
            prefetch(units.effects(coming).data());
        }
        add_to_picture(state, slot, picture);
    });
    return picture;
}

}  // namespace aurasim

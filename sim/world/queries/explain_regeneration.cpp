#include "sim/world/queries/explain_regeneration.hpp"

#include <fmt/format.h>

#include <map>

#include "sim/model/cadence.hpp"
#include "sim/model/lingering.hpp"
#include "sim/model/outlook.hpp"
#include "sim/rules/columns.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/world/auras/aura_query.hpp"
#include "sim/world/queries/explain_notes.hpp"
#include "sim/world/queries/sight.hpp"
#include "sim/world/regeneration/pools.hpp"
#include "sim/world/state/bonuses.hpp"
#include "sim/world/state/extras.hpp"

namespace aurasim {
namespace {

bool regenerates(const WorldState& state, Slot slot) {
    return state.units.body(slot).alive && !UnitStore::is_scenery(slot);
}

void add_term(RegenBreakdown& breakdown, std::string source, Amount per_second,
              const std::string& stopped_by = {}) {
    if (per_second) breakdown.terms.push_back({std::move(source), per_second, stopped_by});
}

std::string seconds_left(const WorldState& state, Tick last_tick) {
    return Amount::whole(std::int64_t{last_tick} + 1 - state.regenerations).per_tick().text();
}

/// Whether some other provider of the aura's group reaches the unit.
bool has_a_rival(const WorldState& state, Slot slot, Lead source) {
    const Ruleset& rules = *state.rules;
    const UnitFacts unit = state.facts(state.units.body(slot));
    bool found = false;
    state.units.for_each([&](Slot other) {
        const Body& body = state.units.body(other);
        for (const AuraId id : state.stats(body).auras) {
            if (body.id == source.provider || rules.aura(id).group != rules.aura(source.aura).group) continue;
            found = found || reach_verdict(rules.aura(id), state.facts(body), unit, state.alliances,
                                           rules.switches()) == Verdict::applies;
        }
    });
    return found;
}

/// The aura of a provider with a lifetime, such as a ward, ends like a timed buff. This adds its rate to
/// `ending`, and returns the words for its term.
std::string note_its_end(const WorldState& state, Slot slot, const HeldAura& held, Lead source,
                         ByDaylight<Amount> per_second, std::vector<EndingRate>& ending) {
    if (const Tick goes_in = tick_when_lingering_ends(state, slot, held); goes_in != never) {
        ending.push_back({goes_in - 1, per_second});
        return fmt::format(", which lingers for {} s more", seconds_left(state, goes_in - 1));
    }
    const std::optional<Slot> provider = state.units.find(source.provider);
    const Tick dies_in = provider ? extras_of(state, *provider).lives_through : never;
    if (dies_in == never) return {};
    if (has_a_rival(state, slot, source)) {
        return fmt::format(", which dies in {} s; the times take it that another provider then gives as much",
                           seconds_left(state, dies_in));
    }
    const UnitId unit = state.units.body(slot).id;
    const Tick period = state.rules->switches().ticks_between_refreshes();
    const Tick missed = later(dies_in, 1 + std::uint64_t{ticks_until_due(unit, period, dies_in + 1)});
    const Tick last_tick =
        (state.rules->switches().auras_linger() ? tick_of_dropping(unit, end_of_lingering(0, missed))
                                                : missed) -
        1;
    ending.push_back({last_tick, per_second});
    return fmt::format(", for {} s more", seconds_left(state, last_tick));
}

/// The aura that gave a unit one of the amounts that it holds of a group. A unit stores only the group's
/// lead, and another aura may have won this stat. Empty if that aura has stopped reaching it since its last
/// refresh.
std::optional<Lead> find_source(const WorldState& state, Slot slot, const HeldAura& held, std::size_t stat) {
    const Aura& lead = state.rules->aura(held.lead);
    if (stat == lead.gift.lead_term) return Lead{held.lead, held.provider};
    const Body& body = state.units.body(slot);
    const Bases& bases = state.stats(body).bases[state.day];
    std::optional<Lead> source;
    if (amounts_of(lead, bases).at(stat) == held.amounts.at(stat)) source = Lead{held.lead, held.provider};
    AuraQuery query;
    for_each_group(*state.rules, query.run(state, state.aura_grid, body, state.position(body)), bases,
                   [&](const GroupWinners& winners) {
                       const Offer& winner = winners.stats.at(stat);
                       if (winners.group == lead.group && winner.amount == held.amounts.at(stat))
                           source = winner.by;
                   });
    return source;
}

/// What one held amount adds to its pool by night and by day.
ByDaylight<Amount> aura_rate(const WorldState& state, Slot slot, const HeldAura& held, std::size_t stat) {
    const DerivedStats& stats = state.stats(slot);
    const Aura& lead = state.rules->aura(held.lead);
    const Term& term = lead.gift.terms.at(stat);
    return by_daylight([&](bool day) {
        if (term.basis == Basis::own_mana_regen && stats.bases.varies())
            return amount_of(term, stats.bases[day]);
        const bool is_stopped = lead.family->stats.at(stat) == Stat::natural_life_regen &&
                                gate_stops_all_natural_life(stats.regeneration) &&
                                !gate_is_open(stats.regeneration.gate, day, state.units.body(slot).on_blight);
        return is_stopped ? zero : held.amounts.at(stat);
    });
}

/// Adds a term for each aura group that gives the stat `wanted`, and adds its rate to `pool`.
void add_aura_terms(const WorldState& state, Slot slot, Viewer viewer, Stat wanted,
                    const std::string& stopped_by, RegenBreakdown& breakdown, PoolNow& pool) {
    for_each_held(state, slot, [&](const HeldAura& held) {
        const Family& family = *state.rules->aura(held.lead).family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            if (family.stats[stat] != wanted) continue;
            const ByDaylight<Amount> rate = aura_rate(state, slot, held, stat);
            pool.per_second = by_daylight([&](bool day) { return pool.per_second[day] + rate[day]; });
            const std::optional<Lead> source = find_source(state, slot, held, stat);
            const std::optional<Slot> provider = source ? state.units.find(source->provider) : std::nullopt;
            std::string words = fmt::format("an aura of the {} family", family.name);
            // The ability of a provider that is not allied could be that of an item.
            if (source && (!viewer || (provider && is_allied_to(state, *provider, viewer)))) {
                words = fmt::format(
                    "{} of #{}{}", describe_aura(*state.rules, state.rules->aura(source->aura)),
                    source->provider, note_its_end(state, slot, held, *source, rate, pool.ending));
            }
            add_term(breakdown, std::move(words), held.amounts[stat], stopped_by);
        }
    });
}

/// Adds a term for each timed buff that gives `stat`, and adds its rate to `pool`.
void add_timed_terms(const WorldState& state, Slot slot, Stat stat, RegenBreakdown& breakdown,
                     PoolNow& pool) {
    for (const TimedBuff& buff : extras_of(state, slot).timed) {
        const Amount rate = rate_of(buff, stat);
        breakdown.per_second += rate - buff.amounts[stat];
        pool.per_second = by_daylight([&](bool day) { return pool.per_second[day] + rate; });
        const std::string name = name_of(*state.rules->ability(buff.ability));
        if (buff.last_tick == never) {
            add_term(breakdown, name, rate);
            continue;
        }
        pool.ending.push_back({buff.last_tick, {rate, rate}});
        const DamageKind kind = (buff.doses.empty() ? buff.beat : buff.doses.front().beat).kind;
        add_term(breakdown,
                 fmt::format("{}, for {} s more{}{}{}", name, seconds_left(state, buff.last_tick),
                             buff.fragile ? " or until it takes damage" : "",
                             kind != DamageKind::direct ? "; this is before its defences" : "",
                             kind == DamageKind::poison ? ", and poison stops at 1 life" : ""),
                 rate);
    }
}

void add_upgrade_terms(const WorldState& state, Slot slot, Amount UpgradeBonuses::*rate,
                       const std::string& stopped_by, RegenBreakdown& breakdown) {
    const UnitType& type = *state.stats(slot).type;
    for (const UpgradeLevel& researched : state.research[state.units.body(slot).owner]) {
        const Upgrade& upgrade = *state.rules->upgrade(researched.upgrade);
        add_term(breakdown, fmt::format("research: {} level {}", name_of(upgrade), researched.level),
                 upgrade_bonuses(*state.rules, type, {researched}).*rate, stopped_by);
    }
}

/// Adds a term for each passive: its value of `bonus`, times `factor`. Copies from one source share a term.
void add_passive_terms(const WorldState& state, Slot slot, Amount Passives::*bonus, Amount factor,
                       const std::string& stopped_by, RegenBreakdown& breakdown) {
    const Ruleset& rules = *state.rules;
    const Research& research = state.research[state.units.body(slot).owner];
    std::map<std::string, Amount> by_source;
    for (const AbilityCopy& copy : all_abilities(rules, state.stats(slot).loadout, research)) {
        const Passive* passive = passive_of(copy, state.stats(slot).loadout.type);
        if (passive == nullptr) continue;
        Passives alone;
        passive->add(alone, copy.numbers());
        std::string source = describe_rank(*copy.ability, copy.rank);
        if (copy.book) source += " in " + name_of(*rules.ability(copy.book));
        if (copy.item) source += " on " + name_of(*rules.item(copy.item));
        by_source[source] += alone.*bonus * factor;
    }
    for (const auto& [source, per_second] : by_source) add_term(breakdown, source, per_second, stopped_by);
}

/// Fills in the times until the pool is full and empty.
void add_outlook(const WorldState& state, Slot slot, PoolNow pool, RegenBreakdown& breakdown) {
    const Health health = health_of(state, slot);
    pool.value = pool.is_life ? health.life : health.mana;
    pool.maximum = pool.is_life ? health.max_life : health.max_mana;
    if (pool.is_life) pool.least = state.rules->corrections().least_life;
    pool.lives_through = extras_of(state, slot).lives_through;
    const Outlook outlook =
        look_ahead(std::move(pool), state.rules->constants(), state.clock, state.regenerations);
    breakdown.seconds_until_full = outlook.seconds_until_full;
    breakdown.seconds_until_empty = outlook.seconds_until_empty;
}

std::string why_gate_is_shut(RegenType type, bool day) {
    std::string rule = fmt::format("regenType is {}", regen_type_names.at(static_cast<std::size_t>(type)));
    if (type == RegenType::none) return rule;
    if (type == RegenType::blight) return rule + ", and it was not on blight at its last refresh";
    return rule + (day ? ", and it is day" : ", and it is night");
}

}  // namespace

RegenBreakdown explain_life(const WorldState& state, Slot slot, Viewer viewer) {
    RegenBreakdown breakdown;
    if (!regenerates(state, slot)) return breakdown;
    const DerivedStats& stats = state.stats(slot);
    const bool on_blight = state.units.body(slot).on_blight;
    const LifeRate rate =
        life_rate(stats.regeneration, RateSheet(received_sums(state, slot)), state.day, on_blight);
    breakdown.per_second = rate.per_second();
    const OwnRegeneration& own = stats.regeneration;
    const std::string why = rate.gate_is_open ? "" : why_gate_is_shut(own.gate, state.day);
    const std::string why_for_the_rest = gate_stops_all_natural_life(own) ? why : "";
    PoolNow pool{.is_life = true, .per_second = by_daylight([&](bool day) {
                                      return life_rate(own, {}, day, on_blight).per_second();
                                  })};
    add_term(breakdown, "its own (regenHP)", stats.type->life_regen, why);
    add_upgrade_terms(state, slot, &UpgradeBonuses::life_regen, why, breakdown);
    add_term(breakdown, fmt::format("Strength {}", stats.strength.text()), own.strength_life,
             why_for_the_rest);
    add_aura_terms(state, slot, viewer, Stat::natural_life_regen, why_for_the_rest, breakdown, pool);
    add_passive_terms(state, slot, &Passives::life_regen, one, {}, breakdown);
    add_aura_terms(state, slot, viewer, Stat::life_regen, {}, breakdown, pool);
    add_timed_terms(state, slot, Stat::life_regen, breakdown, pool);
    add_outlook(state, slot, std::move(pool), breakdown);
    return breakdown;
}

RegenBreakdown explain_mana(const WorldState& state, Slot slot, Viewer viewer) {
    RegenBreakdown breakdown;
    if (!regenerates(state, slot)) return breakdown;
    const DerivedStats& stats = state.stats(slot);
    const OwnRegeneration& own = stats.regeneration;
    breakdown.per_second = mana_rate(own, RateSheet(received_sums(state, slot)), state.day);
    const std::string why = own_mana_is_stopped(own, state.day) ? "it gains mana only at night" : "";
    PoolNow pool{.per_second = by_daylight([&](bool day) { return mana_rate(own, {}, day); })};
    add_term(breakdown, "its own (regenMana)", stats.type->mana_regen, why);
    add_upgrade_terms(state, slot, &UpgradeBonuses::mana_regen, why, breakdown);
    add_term(breakdown, fmt::format("Intelligence {}", stats.intelligence.text()), own.intelligence_mana,
             why);
    add_passive_terms(state, slot, &Passives::mana_regen_fraction, own.base_mana + own.intelligence_mana, why,
                      breakdown);
    add_aura_terms(state, slot, viewer, Stat::mana_regen, {}, breakdown, pool);
    add_timed_terms(state, slot, Stat::mana_regen, breakdown, pool);
    add_outlook(state, slot, std::move(pool), breakdown);
    return breakdown;
}

}  // namespace aurasim

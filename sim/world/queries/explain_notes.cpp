#include "sim/world/queries/explain_notes.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "sim/model/abilities.hpp"
#include "sim/model/lingering.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/world/auras/aura_query.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

/// With `near`, it leaves out the auras that would not be nearby for that place.
void note_unlearned(const WorldState& state, Slot hero, std::optional<Point> near,
                    std::vector<std::string>& notes) {
    const Body& body = state.units.body(hero);
    const CachedStats& stats = state.stats(body);
    if (stats.type == nullptr) return;
    for (const Rawcode skill : stats.type->hero_abilities) {
        const std::optional<AuraId> aura = state.rules->find_aura(skill, 1);
        if (!aura || rank_owned(stats.loadout, skill) != 0) continue;
        if (near && !is_nearby(state.rules->aura(*aura).reach, state.position(body), *near)) continue;
        notes.push_back(fmt::format("{} has not learned {}", describe_unit(state, hero),
                                    name_and_id(state.rules->ability(skill)->name, skill)));
    }
}

}  // namespace

bool is_nearby(Distance radius, Point from, Point to) {
    const Distance wider = std::min(widest_radius, radius + std::max(radius, 1000 * game_unit));
    return in_range(from, to, wider * wider);
}

std::vector<std::string> notes_on_heroes(const WorldState& state, Point place, const ExplainScope& scope) {
    constexpr std::size_t max_heroes = 5;
    std::vector<std::tuple<std::int64_t, UnitId, Slot>> heroes;
    scope.for_each_unit(state, [&](Slot slot) {
        const Body& body = state.units.body(slot);
        if (!body.alive || (state.stats(body).nature & trait::hero) == 0) return;
        heroes.emplace_back(distance_squared(state.position(body), place), body.id, slot);
    });
    const std::span nearest = std::span(heroes).first(std::min(max_heroes, heroes.size()));
    std::ranges::partial_sort(heroes, heroes.begin() + std::ssize(nearest));
    std::vector<std::string> notes;
    for (const auto& [distance, id, slot] : nearest) note_unlearned(state, slot, place, notes);
    return notes;
}

std::vector<std::string> notes_on_provider(const WorldState& state, Slot provider) {
    const CachedStats& stats = state.stats(state.units.body(provider));
    std::vector<std::string> notes;
    note_unlearned(state, provider, std::nullopt, notes);
    if (notes.empty() && stats.auras.empty() && stats.locked_auras.empty()) {
        notes.push_back(fmt::format("{} owns no aura; `aurasim audit {}` shows its abilities",
                                    describe_unit(state, provider), stats.loadout.type.text()));
    }
    return notes;
}

void add_notes_on_requirements(const WorldState& state, Slot slot, const ExplainScope& scope,
                               std::vector<std::string>& notes) {
    // For each ability and player, the nearest unit that has it.
    std::map<std::pair<Rawcode, int>, std::tuple<std::int64_t, UnitId, Slot, const AbilityCopy*>> waiting;
    const Point place = state.position(state.units.body(slot));
    const auto consider = [&](Slot other) {
        const Body& body = state.units.body(other);
        const bool is_asked_about = other == slot || other == scope.only_provider;
        if (!is_asked_about && (scope.only_provider || !body.alive)) return;
        for (const AbilityCopy& copy : state.stats(body).abilities) {
            if (copy.lacks == nullptr || find_family(copy.ability->code) != nullptr) continue;
            const bool reaches_others =
                code_has<part::Periodic>(copy.ability->code) || copy.ability->code == spellbook_code;
            const Point at = state.position(body);
            if (!is_asked_about && !(reaches_others && is_nearby(1000 * game_unit, at, place))) continue;
            const std::tuple entry(is_asked_about ? -1 : distance_squared(at, place), body.id, other, &copy);
            auto& nearest = waiting.try_emplace({copy.id(), body.owner}, entry).first->second;
            nearest = std::min(nearest, entry);
        }
    };
    scope.for_each_unit(state, consider);
    for (const auto& [key, nearest] : waiting) {
        const auto& [squared, id, owner, copy] = nearest;
        notes.push_back(fmt::format("{} of {} {}", name_of(*copy->ability), describe_unit(state, owner),
                                    describe_lack(*state.rules, *copy->lacks, key.second)));
    }
}

Tick tick_when_lingering_ends(const WorldState& state, Slot slot, const HeldAura& held) {
    const Ruleset& rules = *state.rules;
    if (!rules.switches().auras_linger()) return never;
    const Body& body = state.units.body(slot);
    AuraQuery query;
    for (const Lead found : query.run(state, state.aura_grid, body, state.position(body))) {
        if (rules.aura(found.aura).group == rules.aura(held.lead).group &&
            !is_weaker(rules, found.aura, held.lead, state.stats(body).bases[state.day]))
            return never;
    }
    const Tick next_refresh = tick_of_dropping(body.id, state.regenerations);
    return std::max(next_refresh,
                    tick_of_dropping(body.id, end_of_lingering(held.lingers_until, next_refresh)));
}

void add_notes_on_script(const WorldState& state, Slot slot, const ExplainScope& scope, Explanation& answer) {
    if (state.script.froze_clock)
        answer.notes.push_back(
            fmt::format("the map's script froze the clock at hour {}, so it stays {}; set_time starts it",
                        state.clock.hour.text(2), state.day ? "day" : "night"));
    std::set<UnitId> named{state.units.body(slot).id,
                           state.units.body(scope.only_provider.value_or(slot)).id};
    for (const ExplainedAura& aura : answer.auras) named.insert(aura.provider);
    for (const UnitId id : named) {
        const std::optional<Slot> unit = state.units.find(id);
        if (unit && state.units.body(*unit).hidden && std::ranges::binary_search(state.script.hidden, id))
            answer.notes.push_back(
                fmt::format("the map's script hid {}, as for a cinematic; set with hidden false shows it",
                            describe_unit(state, *unit)));
    }
}

}  // namespace aurasim

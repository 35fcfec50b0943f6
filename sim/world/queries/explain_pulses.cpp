#include "sim/world/queries/explain_pulses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "sim/model/pulses.hpp"
#include "sim/words/ability_words.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/world/spells/selectors.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

constexpr std::string_view not_in_the_rates = "the rates and times leave that out";

std::string every(Tick period) {
    return fmt::format("every {} s", Amount::whole(period).per_tick().text());
}

/// A pulse or an autocast that reaches the unit.
struct ActingAbility {
    UnitRef owner;
    const AbilityCopy* ability = nullptr;
};

bool may_reach(const WorldState& state, Slot owner, const AbilityCopy& copy, Slot slot) {
    const Activation use{owner, copy};
    if (!copy.row->has<part::Cast>())
        return may_select(state, action_of(state, use), copy.row->selector, copy.row->outcomes, slot);
    return (owner != slot || can_select_its_caster(*copy.row)) &&
           area_of(state, use).covers(state.facts(state.units.body(slot)), state.alliances);
}

void add_acting_abilities(const WorldState& state, Slot owner, Slot slot, const Health& when_empty,
                          std::vector<ActingAbility>& acting) {
    const Body& body = state.units.body(owner);
    if (!body.has_extras || !is_active(state.activity(body))) return;
    const auto add_if_it_reaches = [&](const AbilityCopy& copy) {
        if (may_reach(state, owner, copy, slot)) acting.push_back({{body.id, owner}, &copy});
    };
    const DerivedStats& stats = state.stats(body);
    const std::vector<Rawcode>& switched_on = extras_of(state, owner).switched_on;
    if (const AbilityCopy* flame = burning_flame(stats, switched_on)) add_if_it_reaches(*flame);
    for (const AbilityCopy& pulse : stats.pulses) add_if_it_reaches(pulse);
    for (const Rawcode alias : switched_on) {
        const AbilityCopy* copy = find_autocast(stats, alias);
        if (copy != nullptr && is_in_need(what_it_gives(*copy->row, copy->numbers()).need_of(when_empty)))
            add_if_it_reaches(*copy);
    }
}

std::string describe_action(const WorldState& state, const ActingAbility& acting, const UnitFacts& victim) {
    const AbilityCopy& copy = *acting.ability;
    if (copy.row->has<part::Cast>()) return "is on autocast, and can serve the unit";
    // Only a plain pulse on victims is sure to do all its outcomes to this very unit.
    if (!copy.row->has<part::Victims>() || std::ranges::any_of(copy.row->outcomes, part::inner_outcomes))
        return "can reach the unit, and gives " + describe_activity(*state.rules, *copy.ability, copy.rank);
    const Point centre = state.position(state.units.body(acting.owner.slot));
    std::vector<std::string> parts;
    for (const part::Outcome& outcome : copy.row->outcomes) {
        const auto* damage = std::get_if<part::Damage>(&outcome);
        parts.push_back(
            damage != nullptr
                ? fmt::format("takes {} life from the unit",
                              amount_of(*damage, copy.numbers(), centre, victim.at, victim.edge).text())
                : "gives the unit " + describe_outcome(*state.rules, copy, outcome) + ",");
    }
    return fmt::format("{} {}", fmt::join(parts, " and "), every(period_of(copy)));
}

/// Empty if the pulse reaches the unit.
std::string why_it_misses(const WorldState& state, Slot provider, const AbilityCopy& pulse, Slot slot) {
    const UnitFacts owner = state.facts(state.units.body(provider));
    const UnitFacts unit = state.facts(state.units.body(slot));
    const UnitExtras& extras = extras_of(state, provider);
    if (!owner.activity.present) return fmt::format("its owner {}", describe_absence(state, provider));
    if (!is_active(owner.activity)) return "its owner is invisible";
    if (pulse.row->has_upkeep() && !is_switched_on(extras, pulse.id())) return "it is switched off";
    const AbilityCopy* burning = burning_flame(state.stats(provider), extras.switched_on);
    if (pulse.row->is_flame() && burning != &pulse) {
        return fmt::format("only its owner's strongest flame burns, which is {}", name_of(*burning->ability));
    }
    if (!unit.activity.present) return fmt::format("the unit {}", describe_absence(state, slot));
    if (may_reach(state, provider, pulse, slot)) return {};
    if (owner.id == unit.id && !can_select_its_caster(*pulse.row)) return "it is the unit's own";
    if (pulse.row->has<part::Victims>() && !can_be_victim(unit.nature)) return "the unit is invulnerable";
    const std::optional<SpellArea> area =
        area_searched(action_of(state, {provider, pulse}), pulse.row->selector);
    if (!area || area->covers(unit, state.alliances)) return "the unit is not among those that it selects";
    if (!area->contains(unit.at, unit.edge))
        return describe_range(distance_between(owner.at, unit.at), "Area", area->radius, unit.edge);
    if (!is_on_side(area->side, owner.owner, unit.owner, state.alliances))
        return fmt::format("it acts only on {}", describe_side(area->side));
    return describe_mask_refusal(mask_beside(area->side, pulse.numbers().mask),
                                 traits_seen_by(owner, unit, state.alliances), "provider", owner.owner,
                                 unit.owner);
}

void add_notes_on_misses(const WorldState& state, Slot provider, Slot slot, std::vector<std::string>& notes) {
    for (const auto* pulses : {&state.stats(provider).flames, &state.stats(provider).pulses}) {
        for (const AbilityCopy& pulse : *pulses) {
            const std::string why = why_it_misses(state, provider, pulse, slot);
            if (why.empty()) continue;
            notes.push_back(fmt::format("{} of {} does not reach the unit: {}",
                                        describe_rank(*pulse.ability, pulse.rank),
                                        describe_unit(state, provider), why));
        }
    }
}

void add_notes_on_own_costs(const WorldState& state, Slot slot, std::vector<std::string>& notes) {
    const DerivedStats& stats = state.stats(slot);
    const std::vector<Rawcode>& switched_on = extras_of(state, slot).switched_on;
    const AbilityCopy* flame = burning_flame(stats, switched_on);
    if (flame != nullptr && flame->row->has_upkeep()) {
        notes.push_back(fmt::format("its {} costs {} mana {}; {}", name_of(*flame->ability),
                                    upkeep_of(*flame).text(), every(period_of(*flame)), not_in_the_rates));
    }
    for (const Rawcode alias : switched_on) {
        const AbilityCopy* copy = find_autocast(stats, alias);
        if (copy == nullptr) continue;
        notes.push_back(fmt::format("its {} is on autocast, and spends mana when someone is in need; {}",
                                    name_of(*copy->ability), not_in_the_rates));
    }
}

}  // namespace

void add_notes_on_pulses(const WorldState& state, Slot slot, const ExplainScope& scope,
                         std::vector<std::string>& notes) {
    const UnitFacts unit = state.facts(state.units.body(slot));
    const Health when_empty{zero, state.stats(slot).max_life, zero, state.stats(slot).max_mana};
    std::vector<ActingAbility> acting;
    if (scope.only_provider) {
        add_acting_abilities(state, *scope.only_provider, slot, when_empty, acting);
        add_notes_on_misses(state, *scope.only_provider, slot, notes);
    } else {
        scope.for_each_unit(
            state, [&](Slot other) { add_acting_abilities(state, other, slot, when_empty, acting); });
    }
    std::ranges::stable_sort(acting, {}, &ActingAbility::owner);

    constexpr std::size_t max_notes = 20;
    for (const ActingAbility& each : std::span(acting).first(std::min(max_notes, acting.size()))) {
        notes.push_back(fmt::format(
            "{} of {} {}; {}", describe_rank(*each.ability->ability, each.ability->rank),
            describe_unit(state, each.owner.slot), describe_action(state, each, unit), not_in_the_rates));
    }
    if (acting.size() > max_notes) {
        notes.push_back(
            fmt::format("{} more pulses and autocasts reach the unit", acting.size() - max_notes));
    }
    add_notes_on_own_costs(state, slot, notes);
}

}  // namespace aurasim

#include "sim/world/queries/explain_pulses.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "sim/model/pulses.hpp"
#include "sim/rules/aura_words.hpp"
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

void add_acting_abilities(const WorldState& state, Slot slot, const UnitFacts& unit,
                          std::vector<ActingAbility>& acting) {
    const Body& body = state.units.body(slot);
    if (!body.has_extras || !is_active(state.activity(body))) return;
    const UnitFacts owner = state.facts(body);
    const auto add_if_it_reaches = [&](const AbilityCopy& copy, Amount radius) {
        if (SpellArea(owner, radius, copy.numbers().mask).covers(unit, state.alliances)) {
            acting.push_back({{body.id, slot}, &copy});
        }
    };
    const DerivedStats& stats = state.stats(body);
    const std::vector<Rawcode>& switched_on = extras_of(state, slot).switched_on;
    if (is_victim(owner.id, unit.id, unit.nature)) {
        if (const AbilityCopy* flame = burning_flame(stats, switched_on))
            add_if_it_reaches(*flame, flame->numbers().area);
        for (const AbilityCopy& pulse : stats.pulses) add_if_it_reaches(pulse, pulse.numbers().area);
    }
    for (const Rawcode alias : switched_on) {
        const AbilityCopy* copy = find_named_ability(stats, alias);
        if (copy == nullptr || !copy->works() || copy->spell == nullptr) continue;
        if (copy->spell->aim == Aim::other_in_area && owner.id == unit.id) continue;
        add_if_it_reaches(*copy, reach_of(*copy->spell, copy->numbers()));
    }
}

std::string describe_action(const WorldState& state, const ActingAbility& acting, Point victim) {
    const AbilityCopy& copy = *acting.ability;
    if (copy.pulse == nullptr) return "is on autocast, and can serve the unit";
    if (copy.pulse->kind == PulseKind::disease)
        return "renews its disease on the unit " + every(pulse_period);
    const Point centre = state.position(state.units.body(acting.owner.slot));
    return fmt::format(
        "takes {} life from the unit {}",
        pulse_damage(copy.pulse->kind, copy.numbers(), centre, victim).text(),
        every(copy.pulse->kind == PulseKind::flame ? flame_period(copy.numbers()) : pulse_period));
}

void add_notes_on_own_costs(const WorldState& state, Slot slot, std::vector<std::string>& notes) {
    const DerivedStats& stats = state.stats(slot);
    const std::vector<Rawcode>& switched_on = extras_of(state, slot).switched_on;
    const AbilityCopy* flame = burning_flame(stats, switched_on);
    if (flame != nullptr && flame->pulse->is_switched) {
        notes.push_back(fmt::format("its {} costs {} mana {}; {}", name_of(*flame->ability),
                                    flame_upkeep(flame->numbers()).text(),
                                    every(flame_period(flame->numbers())), not_in_the_rates));
    }
    for (const Rawcode alias : switched_on) {
        const AbilityCopy* copy = find_named_ability(stats, alias);
        if (copy == nullptr || !copy->works() || copy->spell == nullptr) continue;
        notes.push_back(fmt::format("its {} is on autocast, and spends mana when someone is in need; {}",
                                    name_of(*copy->ability), not_in_the_rates));
    }
}

}  // namespace

void add_notes_on_pulses(const WorldState& state, Slot slot, std::optional<Slot> only_provider,
                         std::vector<std::string>& notes) {
    const UnitFacts unit = state.facts(state.units.body(slot));
    std::vector<ActingAbility> acting;
    if (only_provider) {
        add_acting_abilities(state, *only_provider, unit, acting);
    } else {
        state.units.for_each([&](Slot other) { add_acting_abilities(state, other, unit, acting); });
    }
    std::ranges::stable_sort(acting, {}, &ActingAbility::owner);

    constexpr std::size_t max_notes = 20;
    for (const ActingAbility& each : std::span(acting).first(std::min(max_notes, acting.size()))) {
        notes.push_back(fmt::format(
            "{} of {} {}; {}", describe_rank(*each.ability->ability, each.ability->rank),
            describe_unit(state, each.owner.slot), describe_action(state, each, unit.at), not_in_the_rates));
    }
    if (acting.size() > max_notes) {
        notes.push_back(
            fmt::format("{} more pulses and autocasts reach the unit", acting.size() - max_notes));
    }
    add_notes_on_own_costs(state, slot, notes);
}

}  // namespace aurasim

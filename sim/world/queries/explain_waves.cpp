#include "sim/world/queries/explain_waves.hpp"

#include <algorithm>

#include "sim/words/ability_words.hpp"
#include "sim/words/aura_words.hpp"
#include "sim/world/spells/selectors.hpp"
#include "sim/world/state/extras.hpp"
#include "sim/world/state/unit_names.hpp"

namespace aurasim {
namespace {

/// A spell stays in the world's list until its next wave is due, even if its channel or its buff has ended.
bool has_another_wave(const WorldState& state, const RunningSpell& spell, const AbilityRow& row,
                      const part::Repeat& repeat) {
    const auto extras = [&](UnitId id) {
        const std::optional<Slot> slot = state.units.find(id);
        return slot ? &extras_of(state, *slot) : nullptr;
    };
    const UnitExtras* caster = extras(spell.caster);
    const UnitExtras* target = extras(spell.target);
    if (row.find<part::Cast>()->channel && (caster == nullptr || caster->channel.cast != spell.cast))
        return false;
    return !repeat.waves.while_buffed ||
           (target != nullptr && std::ranges::count(target->timed, spell.cast, &TimedBuff::cast) != 0);
}

}  // namespace

void add_notes_on_waves(const WorldState& state, Slot slot, const ExplainScope& scope,
                        std::vector<std::string>& notes) {
    constexpr std::size_t max_notes = 20;
    const auto place_of = [&](UnitId id, Point last_known) {
        const std::optional<Slot> found = state.units.find(id);
        return found ? state.position(state.units.body(*found)) : last_known;
    };
    std::size_t count = 0;
    for (const RunningSpell& spell : state.fighting.spells) {
        const std::optional<Slot> caster = state.units.find(spell.caster);
        if (scope.only_provider ? caster != scope.only_provider
                                : scope.viewer && !(caster && is_allied_to(state, *caster, scope.viewer)))
            continue;
        const AbilityCopy ability = copy_at_rank(*state.rules, spell.ability, spell.rank).value();
        const part::Outcome& outcome = ability.row->outcomes.at(spell.part);
        const auto* repeat = std::get_if<part::Repeat>(&outcome);
        if (repeat == nullptr || !has_another_wave(state, spell, *ability.row, *repeat)) continue;
        const Action action{ability,      spell.caster,
                            spell.owner,  place_of(spell.caster, spell.from),
                            spell.target, place_of(spell.target, spell.at)};
        if (!may_select(state, action, repeat->selector, repeat->outcomes, slot) || ++count > max_notes)
            continue;
        notes.push_back(
            fmt::format("the waves of {} of {} can reach the unit {}; the rates and times leave them out",
                        describe_rank(*ability.ability, ability.rank),
                        caster ? describe_unit(state, *caster) : "a unit that is gone",
                        describe_outcome(*state.rules, ability, outcome)));
    }
    if (count > max_notes)
        notes.push_back(fmt::format("the waves of {} more spells can reach the unit", count - max_notes));
}

}  // namespace aurasim

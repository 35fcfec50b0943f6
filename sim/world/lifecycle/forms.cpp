#include "sim/world/lifecycle/forms.hpp"

#include "sim/world/lifecycle/lifecycle.hpp"
#include "sim/world/regeneration/pools.hpp"

namespace aurasim {

const UnitType* type_after_cast(const WorldState& state, Slot slot, const AbilityCopy& form) {
    const UnitType& now = *state.stats(slot).type;
    const UnitType* next =
        state.rules->unit(is_in_form(*form.ability, now.id) ? form.numbers().base_form : form.numbers().unit);
    return next != nullptr && next->is_hero() == now.is_hero() ? next : nullptr;
}

void change_form(WorldState& state, Slot slot,
                 const AbilityCopy& form) {  // NOLINT(misc-no-recursion): see timed_buffs.cpp.
    const UnitType* type = type_after_cast(state, slot, form);
    if (type == nullptr) return;
    const Body& body = state.units.body(slot);
    state.events.emplace_back(
        event::OwnerChange{body.id, body.owner, body.owner, type->id, state.stats(body).loadout.type});

    // The share that it keeps leaves out the extra life of either form.
    const auto own_maximum = [&] {
        return std::max(state.stats(body).max_life - state.stats(body).passives.form_life, one);
    };
    const Amount old_maximum = own_maximum();
    const Amount life = std::min(life_of(state, slot), old_maximum);
    edit_loadout(state, slot,
                 [&](Loadout& loadout) { change_type(*state.rules, loadout, type->id, form.id()); });
    if (life)
        set_life(state, slot,
                 rescaled_life(life, old_maximum, own_maximum(), state.rules->corrections()) +
                     std::max(state.stats(body).passives.form_life, zero));
    if (state.stats(body).speed > zero) return;
    stop_walking(state, slot);
    unit_changed(state, slot);
}

void leave_form(WorldState& state, Slot slot, const AbilityCopy& form) {  // NOLINT(misc-no-recursion)
    if (is_in_form(*form.ability, state.stats(slot).loadout.type)) change_form(state, slot, form);
}

}  // namespace aurasim

#include "sim/world/state/held_auras.hpp"

namespace aurasim {

StatSheet held_sums(const WorldState& state, Slot slot) {
    StatSheet sums;
    for_each_held(state, slot, [&](const HeldAura& held) { add_group(sums, *state.rules, held); });
    return sums;
}

void list_held(const WorldState& state, Slot slot, std::vector<HeldAura>& auras) {
    auras.clear();
    for_each_held(state, slot, [&](const HeldAura& held) { auras.push_back(held); });
}

void set_held(WorldState& state, Slot slot, std::span<const HeldAura> auras) {
    Body& body = state.units.body(slot);
    const CachedStats& stats = state.stats(body);
    const bool fits_a_row =
        auras.size() <= LeadRow::capacity && stats.fits_fast_path &&
        std::ranges::all_of(auras, [&](const HeldAura& held) {
            return held.amounts == implied_by(*state.rules, {held.lead, held.provider}, stats).amounts;
        });
    LeadRow& row = state.units.leads(slot) = {};
    for (std::size_t index = 0; fits_a_row && index < auras.size(); ++index) {
        row.leads.at(index) = {auras[index].lead, auras[index].provider};
        row.set_lingers_until(index, auras[index].lingers_until);
    }
    state.units.set_aura_list(slot, auras.first(fits_a_row ? 0 : auras.size()));
    body.has_speed_bonus = std::ranges::any_of(auras, [&](const HeldAura& held) {
        return (state.rules->aura(held.lead).changes & Changes::speed) != 0;
    });
}

}  // namespace aurasim

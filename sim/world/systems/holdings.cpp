#include "sim/world/systems/holdings.hpp"

namespace aurasim {

void list_held(const Core& core, Slot slot, std::vector<HeldAura>& auras) {
    auras.clear();
    for_each_held(core, slot, [&](const HeldAura& held) { auras.push_back(held); });
}

void hold(Core& core, Slot slot, std::span<const HeldAura> auras) {
    Body& body = core.units.body(slot);
    const Kit& kit = core.kit(body);
    const bool fits_a_row =
        auras.size() <= LeadRow::capacity && kit.is_plain &&
        std::ranges::all_of(auras, [&](const HeldAura& held) {
            return held == implied_by(*core.rules, {held.lead, held.provider}, kit.bases.day);
        });
    LeadRow& row = core.units.leads(slot) = {};
    if (fits_a_row) {
        std::ranges::transform(auras, row.leads.begin(), [](const HeldAura& held) {
            return Lead{held.lead, held.provider};
        });
    }
    core.units.set_itemised_auras(slot, auras.first(fits_a_row ? 0 : auras.size()));
    body.holds_speed = std::ranges::any_of(auras, [&](const HeldAura& held) {
        return (core.rules->aura(held.lead).changes & Changes::speed) != 0;
    });
}

StatSheet held_stats(const Core& core, Slot slot) {
    StatSheet sheet;
    for_each_held(core, slot, [&](const HeldAura& held) {
        const Family& family = *core.rules->aura(held.lead).family;
        for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
            sheet[family.stats[stat]] += held.amounts[stat];
        }
    });
    return sheet;
}

}  // namespace aurasim

#include "sim/model/effects.hpp"

#include <algorithm>

#include "sim/model/stacking.hpp"

namespace aurasim {

std::vector<AuraId> source_auras(const Ruleset& rules, std::span<const AuraId> owned) {
    const auto authored = [&](AuraId id) { return Offer{{.aura = id}, rules.aura(id).authored_a()}; };
    std::vector<AuraId> sources;
    for (const AuraId id : owned) {
        if (!rules.aura(id).has_source_slot) continue;
        if (sources.empty() || rules.aura(sources.back()).group != rules.aura(id).group) {
            sources.push_back(id);
        } else if (beats(authored(id), authored(sources.back()), rules.switches())) {
            sources.back() = id;
        }
    }
    return sources;
}

bool shows_only_while_healing(const Ruleset& rules, const Aura& aura) {
    return rules.switches().art_while_healing && aura.family->art == FamilyArt::recipient;
}

bool is_healing(const Aura& aura, const Health& unit) {
    const bool gives_mana = aura.family->stats[0] == Stat::mana_regen;
    return is_in_need(for_comparing(gives_mana ? unit.lacking_mana() : unit.lacking_life()));
}

}  // namespace aurasim

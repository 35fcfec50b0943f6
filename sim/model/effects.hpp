#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/model/spells.hpp"
#include "sim/model/stacking.hpp"

/// Which effects a unit shows for the auras that it receives and gives.
namespace aurasim {

/// For each group with a source slot, the aura that fills it: of those that the unit owns, the one whose
/// authored DataA is strongest. `owned` is ascending.
inline std::vector<AuraId> source_auras(const Ruleset& rules, std::span<const AuraId> owned) {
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

/// Whether the aura's recipient effect shows only while the unit lacks what it gives. That is so for
/// fountains under --art-while-healing.
inline bool shows_only_while_healing(const Ruleset& rules, const Aura& aura) {
    return rules.switches().art_while_healing && aura.family->art == FamilyArt::recipient;
}

/// For such an aura: whether the unit lacks enough for it to show.
inline bool is_healing(const Aura& aura, const Health& unit) {
    const bool gives_mana = aura.family->stats[0] == Stat::mana_regen;
    return is_in_need(for_comparing(gives_mana ? unit.lacking_mana() : unit.lacking_life()));
}

/// Replaces `effects` with those that a unit should show, sorted by slot and with no ids. `leads` are the
/// leads whose art it shows, by group. `sources` come from source_auras(), and are none while it gives no
/// auras.
inline void list_wanted_effects(const Ruleset& rules, std::span<const Lead> leads,
                                std::span<const AuraId> sources, std::vector<ShownEffect>& effects) {
    effects.clear();
    for (const Lead lead : leads) {
        const Aura& aura = rules.aura(lead.aura);
        if (aura.recipient_art == no_art) continue;
        effects.push_back(ShownEffect::in_slot(aura.group, Role::recipient, aura.recipient_art));
    }
    for (const AuraId id : sources) {
        const Aura& aura = rules.aura(id);
        const ShownEffect source = ShownEffect::in_slot(aura.group, Role::source, aura.source_art);
        // A group's recipient slot comes right after its source slot.
        const auto next = std::ranges::upper_bound(effects, source.slot(), {}, &ShownEffect::slot);
        const bool shows_that_model = next != effects.end() && next->group == source.group &&
                                      rules.model_of(next->art) == rules.model_of(source.art);
        if (source.art != no_art && !shows_that_model) effects.insert(next, source);
    }
}

}  // namespace aurasim

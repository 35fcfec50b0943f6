#pragma once

#include <span>
#include <vector>

#include "sim/model/spells.hpp"

/// Which effects a unit shows for the auras that it receives and gives.
namespace aurasim {

/// For each group with a source slot, the aura that fills it: of those that the unit owns, the one whose
/// authored DataA is strongest. `owned` is ascending.
std::vector<AuraId> source_auras(const Ruleset& rules, std::span<const AuraId> owned);

/// Whether the aura's recipient effect shows only while the unit lacks what it gives. That is so for
/// fountains under --art-while-healing.
bool shows_only_while_healing(const Ruleset& rules, const Aura& aura);

/// For such an aura: whether the unit lacks enough for it to show.
bool is_healing(const Aura& aura, const Health& unit);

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

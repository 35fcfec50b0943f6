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
void list_wanted_effects(const Ruleset& rules, std::span<const Lead> leads, std::span<const AuraId> sources,
                         std::vector<ShownEffect>& effects);

}  // namespace aurasim

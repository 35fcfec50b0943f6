#pragma once

#include <span>
#include <vector>

#include "sim/model/values.hpp"

/// Which effects a unit shows for the auras that it receives and gives.
namespace aurasim {

/// For each group with a source slot, the aura that fills it: of those that the unit owns, the one whose
/// authored DataA is strongest. `owned` is ascending.
std::vector<AuraId> source_auras(const Ruleset& rules, std::span<const AuraId> owned);

/// Replaces `effects` with those that a unit should show, sorted by slot and with no ids. `leads` are the
/// leads that it holds, by group. `sources` come from source_auras(), and are none while it gives no auras.
void list_wanted_effects(const Ruleset& rules, std::span<const Lead> leads, std::span<const AuraId> sources,
                         std::vector<ShownEffect>& effects);

}  // namespace aurasim

#pragma once

#include <string>

#include "sim/rules/ruleset.hpp"

/// Auras in words, for `explain`, `audit` and `lint`.
namespace aurasim {

/// "Devotion Aura (AHad) rank 2"; without the rank if it has only one.
std::string describe_aura(const Ruleset& rules, const Aura& aura);

/// "+1.5 armor", "-15% move speed".
std::string describe_amount(Stat stat, Amount amount);

/// "1.5", "15%".
std::string describe_size(Stat stat, Amount amount);

/// What a rank gives, as authored: "+10% move speed and +1% of max life as natural life per second".
std::string describe_gift(const Family& family, const Gift& gift);

/// Whether TargetFilter::objection() named a row of the mask, and not the family's own condition.
bool is_mask_row(Traits objection);

/// Why an aura's filter refuses a recipient with these traits.
std::string describe_refusal(const Aura& aura, Traits recipient, int provider_owner, int recipient_owner);

}  // namespace aurasim

#pragma once

#include <string>

#include "sim/rules/ruleset.hpp"

/// The rules in words, for rejections, `explain`, `audit` and `lint`.
namespace aurasim {

/// "Devotion Aura (AHad) rank 2"; without the rank if it has only one.
std::string describe_rank(const Ability& ability, int rank);
std::string describe_aura(const Ruleset& rules, const Aura& aura);

/// "+1.5 armor", "-15% move speed".
std::string describe_amount(Stat stat, Amount amount);

/// "1.5", "15%".
std::string describe_size(Stat stat, Amount amount);

/// Whether the stat's amounts are fractions, which are told as percentages.
bool is_fraction(Stat stat);

/// "+1% of max life as life per second".
std::string describe_term(Stat stat, const Term& term);

/// What a rank gives, as authored: "+10% move speed and +1% of max life as natural life per second".
std::string describe_gift(const Family& family, const Gift& gift);

/// Why an aura's filter refuses a recipient with these traits.
std::string describe_refusal(const Aura& aura, Traits recipient, int provider_owner, int recipient_owner);

/// The same for a mask alone. `viewer` is "provider" or "caster".
std::string describe_mask_refusal(Traits mask, Traits unit, std::string_view viewer, int viewer_owner,
                                  int unit_owner);

/// The distance between two points, rounded down to six places.
Amount distance_between(Point from, Point to);

/// "the distance is 950 and Area is 900", with the unit's edge if it has one.
std::string describe_range(Amount distance, std::string_view column, Amount range, Distance edge);

/// "does not work until player 2 has researched Troll Regeneration (Rotr)".
std::string describe_lack(const Ruleset& rules, UpgradeLevel required, int player);

}  // namespace aurasim

#include "sim/words/aura_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace aurasim {
namespace {

std::string percent(Amount fraction) {
    return (fraction * Amount::whole(100)).text(4) + "%";
}

std::string describe_relation(Traits unit, std::string_view viewer, int viewer_owner, int unit_owner) {
    if ((unit & trait::self) != 0) return fmt::format("the {} itself (self)", viewer);
    if ((unit & trait::own) != 0)
        return fmt::format("of the {}'s own player {} (player, friend)", viewer, viewer_owner);
    if ((unit & trait::neutral) != 0) return fmt::format("in neutral slot {} (neutral)", unit_owner);
    if ((unit & trait::ally) != 0) {
        return fmt::format("an ally: player {} is allied to player {} (friend)", viewer_owner, unit_owner);
    }
    return fmt::format("an enemy: player {} is not allied to player {} (enemy)", viewer_owner, unit_owner);
}

std::string describe_family_refusal(Traits objection) {
    if ((objection & trait::no_mana) != 0) {
        return "the aura is only for units with mana, and the unit has none";
    }
    if ((objection & trait::weaponless) != 0) {
        return "the aura is only for melee or ranged attackers, and the unit has no weapon";
    }
    if ((objection & trait::melee) != 0) {
        return "the aura is only for ranged attackers, and the unit is melee";
    }
    return "the aura is only for melee attackers, and the unit is ranged";
}

}  // namespace

bool is_fraction(Stat stat) {
    using enum Stat;
    return stat == move_speed || stat == attack_speed || stat == lifesteal || stat == thorns ||
           stat == damage_bonus || stat == miss_chance || stat == damage_taken;
}

std::string describe_term(Stat stat, const Term& term) {
    if (term.basis == Basis::flat) return describe_amount(stat, term.value);
    constexpr auto bases =
        std::to_array<std::string_view>({"", "max life", "max mana", "base armor", "own mana regeneration"});
    return fmt::format("{}{} of {} as {}", term.value < zero ? "" : "+", percent(term.value),
                       bases.at(static_cast<std::size_t>(term.basis)), stat_name(stat));
}

std::string describe_rank(const Ability& ability, int rank) {
    return ability.levels == 1 ? name_of(ability) : fmt::format("{} rank {}", name_of(ability), rank);
}

std::string describe_aura(const Ruleset& rules, const Aura& aura) {
    const Ability& ability = *rules.ability(aura.ability);
    return describe_rank(ability, aura.rank);
}

std::string describe_size(Stat stat, Amount amount) {
    return is_fraction(stat) ? percent(amount) : amount.text();
}

std::string describe_amount(Stat stat, Amount amount) {
    return fmt::format("{}{} {}", amount < zero ? "" : "+", describe_size(stat, amount), stat_name(stat));
}

std::string describe_gift(const Family& family, const Gift& gift) {
    std::vector<std::string> parts;
    for (std::size_t stat = 0; stat < stats_per_family; ++stat) {
        if (gift.terms.at(stat).value) {
            parts.push_back(describe_term(family.stats.at(stat), gift.terms.at(stat)));
        }
    }
    return parts.empty() ? "no amount" : fmt::format("{}", fmt::join(parts, " and "));
}

std::string describe_refusal(const Aura& aura, Traits recipient, int provider_owner, int recipient_owner) {
    const Traits row = aura.filter.objection(recipient);
    if (!is_mask_row(row)) return describe_family_refusal(row);
    return describe_mask_refusal(aura.mask, recipient, "provider", provider_owner, recipient_owner);
}

std::string describe_mask_refusal(Traits mask, Traits unit, std::string_view viewer, int viewer_owner,
                                  int unit_owner) {
    if ((unit & trait::any_kind) == 0) return "the unit has Locust, so nothing picks it";
    const Traits row = TargetFilter(mask, 0).objection(unit);
    if ((mask & row) == trait::not_undead) return "it spares the undead, and the unit is undead";
    std::string instead = fmt::format("{}", fmt::join(words_of(unit & row), " and "));
    if ((row & (trait::relations | trait::not_self)) != 0)
        instead = describe_relation(unit, viewer, viewer_owner, unit_owner);
    if (instead.empty()) instead = row == trait::kinds ? "of no kind (its targType is empty)" : "not undead";
    return fmt::format("the mask asks for {}, and the unit is {}", fmt::join(words_of(mask & row), " or "),
                       instead);
}

Amount distance_between(Point from, Point to) {
    return Amount::millionths(floor_sqrt(Wide{distance_squared(from, to)} * 1'000'000));
}

std::string describe_range(Amount distance, std::string_view column, Amount range, Distance edge) {
    const int places = distance - range - to_amount(edge) < one ? 6 : 1;
    return fmt::format("the distance is {} and {} is {}{}", distance.text(places), column, range.text(),
                       edge == 0 ? "" : fmt::format(", plus {} to the unit's edge", to_amount(edge).text()));
}

std::string describe_lack(const Ruleset& rules, UpgradeLevel required, int player) {
    const Upgrade& upgrade = *rules.upgrade(required.upgrade);
    const std::string level =
        upgrade.max_level == 1 && required.level == 1 ? "" : fmt::format("level {} of ", required.level);
    return fmt::format("does not work until player {} has researched {}{}", player, level, name_of(upgrade));
}

}  // namespace aurasim

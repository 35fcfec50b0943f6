#include "sim/rules/aura_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace aurasim {
namespace {

bool is_fraction(Stat stat) {
    using enum Stat;
    return stat == move_speed || stat == attack_speed || stat == lifesteal || stat == thorns ||
           stat == damage_bonus;
}

std::string percent(Amount fraction) {
    return (fraction * Amount::whole(100)).text(4) + "%";
}

std::string describe_relation(Traits recipient, int provider_owner, int recipient_owner) {
    if ((recipient & trait::self) != 0) return "the provider itself (self)";
    if ((recipient & trait::own) != 0) {
        return fmt::format("of the provider's own player {} (player, friend)", provider_owner);
    }
    if ((recipient & trait::neutral) != 0) {
        return fmt::format("in neutral slot {} (neutral)", recipient_owner);
    }
    if ((recipient & trait::ally) != 0) {
        return fmt::format("an ally: player {} is allied to player {} (friend)", provider_owner,
                           recipient_owner);
    }
    return fmt::format("an enemy: player {} is not allied to player {} (enemy)", provider_owner,
                       recipient_owner);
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

std::string describe_term(Stat stat, const Term& term) {
    if (term.basis == Basis::flat) return describe_amount(stat, term.value);
    constexpr auto bases =
        std::to_array<std::string_view>({"", "max life", "max mana", "base armor", "own mana regeneration"});
    return fmt::format("{}{} of {} as {}", term.value < zero ? "" : "+", percent(term.value),
                       bases.at(static_cast<std::size_t>(term.basis)), stat_name(stat));
}

}  // namespace

std::string describe_aura(const Ruleset& rules, const Aura& aura) {
    const Ability& ability = *rules.ability(aura.ability);
    const std::string name = name_and_id(ability.name, ability.id);
    return ability.levels == 1 ? name : fmt::format("{} rank {}", name, aura.rank);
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

bool is_mask_row(Traits objection) {
    return std::ranges::find(mask_rows(), objection) != mask_rows().end();
}

std::string describe_refusal(const Aura& aura, Traits recipient, int provider_owner, int recipient_owner) {
    const Traits row = aura.filter.objection(recipient);
    if (!is_mask_row(row)) return describe_family_refusal(row);
    std::string instead = fmt::format("{}", fmt::join(words_of(recipient & row), " and "));
    if ((row & (trait::relations | trait::not_self)) != 0) {
        instead = describe_relation(recipient, provider_owner, recipient_owner);
    }
    if (instead.empty()) instead = row == trait::kinds ? "of no kind (its targType is empty)" : "not undead";
    return fmt::format("the mask asks for {}, and the unit is {}",
                       fmt::join(words_of(aura.mask & row), " or "), instead);
}

}  // namespace aurasim

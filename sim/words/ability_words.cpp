#include "sim/words/ability_words.hpp"

#include <fmt/format.h>

#include "sim/model/pulses.hpp"
#include "sim/rules/coverage.hpp"
#include "sim/words/aura_words.hpp"

namespace aurasim {
namespace {

std::string seconds_of(Tick ticks) {
    return Amount::whole(ticks).per_tick().text() + " s";
}

std::string joined_or(const std::vector<std::string>& parts, std::string_view otherwise) {
    return parts.empty() ? std::string(otherwise) : fmt::format("{}", fmt::join(parts, " and "));
}

/// Each call operator puts one part of a row into words, at one rank.
class PartWords {
public:
    PartWords(const Ruleset& rules, const AbilityRow& row, const Rank& rank)
        : rules_(rules), row_(row), rank_(rank) {}

    std::string operator()(const part::Cast& cast) const {
        std::string text;
        if (rank_.cost)
            text +=
                fmt::format("; it costs {} mana{}", rank_.cost.text(), cast.paid_targets ? " for each" : "");
        if (rank_.cooldown > zero)
            text += "; its cooldown is " + seconds_of(seconds_to_ticks(rank_.cooldown));
        return text;
    }

    std::string operator()(const part::Periodic& periodic) const {
        const std::string text = ", every " + seconds_of(period_of(periodic, rank_));
        if (!periodic.upkeep) return text;
        return fmt::format("{}; it costs {} mana to light, and {} each time", text, rank_.cost.text(),
                           upkeep_of(periodic, rank_).text());
    }

    std::string operator()(const part::Self& /*self*/) const {
        return row_.only_on == trait::hero ? "to the caster, if it is a hero" : "to the caster";
    }
    std::string operator()(const part::Target& target) const {
        return (target.not_caster ? "to another unit within " : "to a target within ") + reach();
    }
    std::string operator()(const part::Around& /*around*/) const {
        return selects_only_its_caster(row_, rank_) ? "to the caster" : "to all within " + reach();
    }
    std::string operator()(const part::Victims& /*victims*/) const {
        return "to each victim within " + reach();
    }
    std::string operator()(const part::Neediest& neediest) const {
        return fmt::format("to the {} neediest within {}", count_of(neediest, rank_), reach());
    }
    std::string operator()(const part::Spot& /*spot*/) const { return "at a point within " + reach(); }

    std::string operator()(const part::Damage& damage) const {
        std::string text = at_least_0(damage.amount) + " damage";
        for (const auto& [radius, amount] : damage.rings) {
            if (radius.of(rank_) > zero)
                text += fmt::format(" ({} within {})", at_least_0(amount), radius.of(rank_).text());
        }
        return text;
    }

    std::string operator()(const part::Restore& restore) const {
        std::vector<std::string> parts;
        if (restore.life) parts.push_back(at_least_0(restore.life) + " life");
        if (restore.mana) parts.push_back(at_least_0(restore.mana) + " mana");
        return joined_or(parts, "nothing");
    }

    std::string operator()(const part::Transfer& transfer) const {
        const LifeAndMana prices = prices_of(transfer, rank_);
        std::vector<std::string> parts;
        if (prices.life) parts.push_back(fmt::format("life at {} mana a point", prices.life.text()));
        if (prices.mana) parts.push_back(fmt::format("mana at {} mana a point", prices.mana.text()));
        return joined_or(parts, "nothing");
    }

    std::string operator()(const part::GiveBuff& buff) const {
        std::vector<std::string> parts;
        for (const auto& [stat, amount] : buff.stats) {
            if (amount.of(rank_)) parts.push_back(describe_amount(stat, amount.of(rank_)));
        }
        if (buff.life) parts.push_back(buff.life.of(rank_).text() + " life");
        if (buff.mana) parts.push_back(buff.mana.of(rank_).text() + " mana");
        if (buff.damage) parts.push_back(buff.damage.of(rank_).text() + " damage a second");
        const Tick ticks = ticks_of(buff, rank_, false);
        const Tick on_heroes = ticks_of(buff, rank_, true);
        return fmt::format("{} {} {}{}{}", joined_or(parts, "its buff"),
                           buff.life || buff.mana ? "over" : "for", seconds_of(ticks),
                           ticks == on_heroes ? "" : fmt::format(" ({} on a hero)", seconds_of(on_heroes)),
                           buff.fragile.of(rank_) ? ", until it takes damage" : "");
    }

    std::string operator()(const part::Gain& gain) const {
        std::vector<std::string> parts;
        for (const auto& [number, name] :
             {std::pair(gain.life, "max life"), std::pair(gain.strength, "Strength"),
              std::pair(gain.agility, "Agility"), std::pair(gain.intelligence, "Intelligence")}) {
            if (number.of(rank_)) parts.push_back(fmt::format("{} {}", number.of(rank_).text(), name));
        }
        return joined_or(parts, "nothing") + " for good";
    }

    std::string operator()(const part::Summon& /*summon*/) const {
        const UnitType* type = rules_.unit(rank_.unit);
        if (type == nullptr) return "nothing, since its UnitID is no unit type";
        return name_of(*type) +
               (rank_.duration > zero ? " for " + seconds_of(seconds_to_ticks(rank_.duration)) : "");
    }

private:
    [[nodiscard]] std::string reach() const { return reach_of(row_, rank_).text(); }
    [[nodiscard]] std::string at_least_0(part::Number number) const {
        return std::max(number.of(rank_), zero).text();
    }

    const Ruleset& rules_;
    const AbilityRow& row_;
    const Rank& rank_;
};

std::string describe_row(const Ruleset& rules, const AbilityRow& row, const Rank& rank) {
    const PartWords words(rules, row, rank);
    std::vector<std::string> outcomes;
    outcomes.reserve(row.outcomes.size());
    for (const part::Outcome& outcome : row.outcomes) outcomes.push_back(std::visit(words, outcome));
    return fmt::format("{}, {}{}", joined_or(outcomes, "nothing"), std::visit(words, selector_at(row, rank)),
                       std::visit(words, row.trigger));
}

}  // namespace

std::string describe_kind(Rawcode code) {
    if (const Family* family = find_family(code))
        return fmt::format("an aura of the {} family", family->name);
    if (const AbilityRow* row = find_ability_row(code))
        return fmt::format("a {} ({})", row->has<part::Cast>() ? "spell" : "pulse", row->name);
    if (const Passive* passive = find_passive(code)) return fmt::format("a passive ({})", passive->name);
    return code == spellbook_code ? "a spellbook" : "";
}

std::string describe_activity(const Ruleset& rules, const Ability& ability, int rank) {
    if (!can_act(rules.definitions(), ability)) return {};
    const Rank& numbers = ability.ranks.at(static_cast<std::size_t>(rank - 1));
    if (const AbilityRow* row = find_ability_row(ability.code)) return describe_row(rules, *row, numbers);
    if (ability.code != spellbook_code) return {};
    std::vector<std::string> names;
    names.reserve(numbers.holds.size());
    for (const Rawcode held : numbers.holds) names.push_back(name_of(*rules.ability(held)));
    return names.empty() ? "no ability" : fmt::format("{}", fmt::join(names, ", "));
}

std::string describe_outcome(const Ruleset& rules, const AbilityCopy& ability, const part::Outcome& outcome) {
    return std::visit(PartWords(rules, *ability.row, ability.numbers()), outcome);
}

std::string describe_upgrade_effect(const Upgrade& upgrade, const UpgradeEffect& effect) {
    const UpgradeEffectKind& kind = *find_upgrade_effect(effect.kind);
    if (kind.does == UpgradeEffectKind::Does::add_level) return std::string(kind.name);
    const std::string subject =
        kind.bonus == nullptr ? fmt::format(" ({})", effect.ability ? effect.ability.text() : "none") : "";
    if (upgrade.max_level == 1) return fmt::format("{}{}: {}", kind.name, subject, effect.base.text());
    return fmt::format("{}{}: {} at level 1, and {} more for each further level", kind.name, subject,
                       effect.base.text(), effect.per_level.text());
}

}  // namespace aurasim

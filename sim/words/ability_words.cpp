#include "sim/words/ability_words.hpp"

#include <fmt/format.h>

#include "sim/model/combat.hpp"
#include "sim/model/pulses.hpp"
#include "sim/rules/columns.hpp"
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
    PartWords(const Ruleset& rules, const Ability& ability, const Rank& rank)
        : rules_(rules), ability_(ability), row_(*find_ability_row(ability.code)), rank_(rank) {}

    std::string operator()(const part::Cast& cast) const {
        std::string text = cast.channel ? "; it is channelled" : "";
        if (rank_.cost)
            text +=
                fmt::format("; it costs {} mana{}", rank_.cost.text(), cast.paid_targets ? " for each" : "");
        if (rank_.cooldown > zero)
            text += "; its cooldown is " + seconds_of(seconds_to_ticks(rank_.cooldown));
        return text;
    }

    std::string operator()(const part::Periodic& periodic) const {
        std::string text = ", every " + seconds_of(period_of(periodic, rank_));
        if (!periodic.upkeep) return text;
        return fmt::format("{}; it costs {} mana to light, and {} each time", text, rank_.cost.text(),
                           upkeep_of(periodic, rank_).text());
    }

    std::string operator()(const part::OnBlow& blow) const {
        return fmt::format(
            ", on {} {}blows{}{}",
            blow.chance ? fmt::format("a rising chance of {}% of its", text(blow.chance)) : "its",
            blow.melee_only ? "melee " : "", blow.side == part::Side::foes ? " on foes" : "",
            blow.is_orb ? ", if it is the unit's earliest orb" : "");
    }

    std::string operator()(const part::OnDeath& death) const {
        return fmt::format(", {} s after it dies{}{}", text(death.delay),
                           death.is_spent ? "; it is then spent" : "", (*this)(part::Cast{}));
    }

    std::string operator()(const part::Switched& /*switched*/) const {
        return fmt::format("; switching it on costs {} mana", rank_.cost.text());
    }

    std::string operator()(const part::Self& /*self*/) const {
        return row_.only_on == trait::hero ? "to the caster, if it is a hero" : fmt::format("to {}", caster_);
    }
    std::string operator()(const part::Target& target) const {
        if (row_.has<part::OnBlow>()) return "to the target";
        const bool has_a_side = target.side != part::Side::by_mask && target.side != part::Side::all;
        return fmt::format("to {} within {}{}", target.not_caster ? "another unit" : "a target", reach(),
                           has_a_side ? fmt::format(" ({} only)", describe_side(target.side)) : "");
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

    std::string operator()(const part::Circle& circle) const {
        const bool is_on_a_point = std::get_if<part::Circle>(&row_.selector) != nullptr &&
                                   row_.has<part::Cast>() && aim_of(row_, rank_) == Aim::point;
        const std::string_view centre = row_.has<part::Spot>() || is_on_a_point ? "the point" : "the target";
        return fmt::format("to {}{} within {} of {}{}", circle.others_only ? "other " : "",
                           circle.side == part::Side::by_mask ? "units" : describe_side(circle.side),
                           text(circle.radius),
                           circle.centre == part::Circle::Centre::caster ? caster_ : centre,
                           is_on_a_point ? ", which is within " + reach() : "");
    }

    std::string operator()(const part::Nearest& /*nearest*/) const {
        return fmt::format("to the nearest foe within {} of {} that does not have its buff",
                           rank_.area.text(), caster_);
    }

    std::string operator()(const part::Corpses& corpses) const {
        return fmt::format(
            "to {} {}corpse{}{} within {}", text(corpses.count), describe_sort(corpses.sort),
            corpses.count.of(rank_) == one ? "" : "s",
            corpses.side == part::Side::by_mask ? "" : fmt::format(" of {}", describe_side(corpses.side)),
            text(corpses.radius));
    }

    std::string operator()(const part::Tree& /*tree*/) const { return "to a tree within " + reach(); }

    std::string operator()(const part::Damage& damage) const {
        const std::string noun = noun_for(kind_of(row_.kind, ability_));
        std::string words =
            damage.of == part::Damage::Of::nothing
                ? fmt::format("{} {}", at_least_0(damage.amount), noun)
                : fmt::format("{} of {} as {}", percent_of(damage.amount),
                              damage.of == part::Damage::Of::blow ? "the blow" : "max life", noun);
        for (const auto& [radius, amount] : damage.rings) {
            if (radius.of(rank_) > zero)
                words += fmt::format(" ({} within {})", at_least_0(amount), text(radius));
        }
        return words + limits_of(damage.cap, damage.on_structures) +
               (damage.heals_caster ? ", which heals the caster," : "");
    }

    std::string operator()(const part::Restore& restore) const {
        std::vector<std::string> parts;
        if (restore.life)
            parts.push_back(at_least_0(restore.life) + " life" +
                            limits_of(restore.cap, restore.on_structures));
        if (restore.mana) parts.push_back(at_least_0(restore.mana) + " mana");
        return joined_or(parts, "nothing");
    }

    std::string operator()(const part::Donate& donate) const {
        return fmt::format("{} life and {} mana of the caster's", at_least_0(donate.life),
                           at_least_0(donate.mana));
    }

    std::string operator()(const part::TakeMana& take) const {
        if (take.amount.of(rank_) <= zero) return {};
        return fmt::format(
            "a loss of up to {} mana{}{}", text(take.amount),
            take.keeps == part::TakeMana::Keeps::nothing ? "" : ", which the caster gets,",
            take.damage.of(rank_) ? fmt::format(" with {} damage for each", text(take.damage)) : "");
    }

    std::string operator()(const part::Sacrifice& sacrifice) const {
        const auto gain = [&](part::Number number, part::Number is_flat) {
            return is_flat.of(rank_) ? text(number) : percent_of(number) + " of its life";
        };
        return fmt::format("death, for which the caster gains {} as life and {} as mana",
                           gain(sacrifice.life, sacrifice.life_is_flat),
                           gain(sacrifice.mana, sacrifice.mana_is_flat));
    }

    std::string operator()(const part::Dispel& dispel) const {
        std::string words =
            fmt::format("a dispel{} ({} damage to a summoned foe)",
                        dispel.by_side.of(rank_) ? " of a friend's bad buffs or a foe's others" : "",
                        at_least_0(dispel.damage));
        if (!dispel.life_a_unit) return words;
        return fmt::format("{}, for which the caster gains {} life and {} mana a unit, and {} and {} a buff",
                           words, text(dispel.life_a_unit), text(dispel.mana_a_unit),
                           text(dispel.life_a_buff), text(dispel.mana_a_buff));
    }

    std::string operator()(const part::Transfer& transfer) const {
        const LifeAndMana prices = prices_of(transfer, rank_);
        std::vector<std::string> parts;
        if (prices.life) parts.push_back(fmt::format("life at {} mana a point", prices.life.text()));
        if (prices.mana) parts.push_back(fmt::format("mana at {} mana a point", prices.mana.text()));
        return joined_or(parts, "nothing");
    }

    std::string operator()(const part::GiveBuff& buff) const {
        const Tick ticks = ticks_of(buff, rank_, false);
        const Tick on_heroes = ticks_of(buff, rank_, true);
        if (buff.id == part::GiveBuff::Id::mark)
            return "a mark that keeps a second caster's waves from adding";
        if (ticks == 0 && on_heroes == 0 && row_.outcomes.size() + (row_.has<part::Repeat>() ? 1 : 0) > 1)
            return {};
        std::string words = joined_or(what_a_buff_gives(buff),
                                      (buff.statuses & status::transformed) != 0 ? "that form" : "its buff");
        if (ticks != never)
            words += fmt::format(" {} {}", buff.life || buff.mana ? "over" : "for", seconds_of(ticks));
        if (ticks != on_heroes) words += fmt::format(" ({} on a hero)", seconds_of(on_heroes));
        if (buff.until == part::GiveBuff::Until::life_is_full) words += " until its life is full";
        if (buff.fragile.of(rank_)) words += ", until it takes damage";
        return (buff.statuses & status::ends_on_action) != 0 ? words + ", until it strikes or casts" : words;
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

    std::string operator()(const part::Revive& revive) const {
        const auto pool = [&](part::Number share, part::Number amount, const char* otherwise) {
            if (share) return percent_of(share) + " of its";
            return amount && amount.of(rank_) >= zero ? text(amount) : otherwise;
        };
        return fmt::format("revival with {} life and {} mana", pool(revive.life_share, revive.life, "full"),
                           pool(revive.mana_share, revive.mana, "its old"));
    }

    std::string operator()(const part::Consume& /*consume*/) const { return "being eaten"; }

    std::string operator()(const part::ChangeForm& /*change*/) const {
        const auto name = [&](Rawcode id) {
            return rules_.unit(id) != nullptr ? name_of(*rules_.unit(id))
                                              : fmt::format("\"{}\", which is no unit type,", id.text());
        };
        return fmt::format("a change between {} and {}", name(rank_.base_form), name(rank_.unit));
    }

    std::string operator()(const part::Boost& boost) const {
        std::vector<std::string> parts;
        if (boost.factor.of(rank_)) parts.push_back(text(boost.factor) + " times the damage");
        if (boost.added.of(rank_)) parts.push_back(text(boost.added) + " more damage");
        return joined_or(parts, "");
    }

    // NOLINTBEGIN(misc-no-recursion): outcomes hold outcomes.
    std::string operator()(const part::If& test) const {
        const std::string words = all_of(test.outcomes, "");
        if (words.empty()) return {};
        return fmt::format("(for {}{}: {})", describe_sort(test.sort),
                           test.side == part::Side::by_mask ? "units" : describe_side(test.side), words);
    }

    std::string operator()(const part::Also& also) const {
        const bool repeats = (part::flags_of(row_.selector) & part::flag::searches) != 0;
        return fmt::format("({}, {}{})", all_of(also.outcomes), std::visit(*this, also.selector),
                           repeats ? ", once for each unit that it acts on" : "");
    }

    std::string operator()(const part::WhenStruck& struck) const {
        PartWords inside = *this;
        inside.caster_ = "the unit that holds the buff";
        return fmt::format("({}, to whoever strikes it in melee)", inside.all_of(struck.outcomes));
    }

    std::string operator()(const part::Repeat& repeat) const {
        const part::Waves& waves = repeat.waves;
        std::vector<std::string> times;
        if (waves.after) times.push_back(fmt::format("from {} s", text(waves.after)));
        if (waves.count) times.push_back(text(waves.count) + " times");
        if (waves.until) times.push_back(fmt::format("until {} s", text(waves.until)));
        if (waves.while_buffed) times.emplace_back("while the buff lasts");
        const bool is_on_the_target = std::holds_alternative<part::Target>(repeat.selector);
        return fmt::format("(every {} s, {}: {}{})", period(waves.every), fmt::join(times, " "),
                           all_of(repeat.outcomes),
                           is_on_the_target ? "" : ", " + std::visit(*this, repeat.selector));
    }

    std::string operator()(const part::Chain& chain) const {
        return fmt::format(
            "{}, which jumps on to {} within {}, {} units in all, with {} less instant damage or healing "
            "each time",
            all_of(chain.outcomes), describe_side(chain.side), rank_.area.text(), text(chain.count),
            percent_of(chain.loss));
    }

    std::string operator()(const part::Sweep& sweep) const {
        return fmt::format("{}{} to each foe in a strip that is {} long, with a radius from {} to {}",
                           all_of(sweep.outcomes), limits_of(sweep.budget, {}), text(sweep.distance),
                           rank_.area.text(), text(sweep.last_radius));
    }

    /// The outcomes that do something at this rank.
    [[nodiscard]] std::string all_of(const part::Outcomes& outcomes,
                                     std::string_view otherwise = "nothing") const {
        std::vector<std::string> parts;
        for (const part::Outcome& outcome : outcomes) {
            if (std::string words = std::visit(*this, outcome); !words.empty())
                parts.push_back(std::move(words));
        }
        return joined_or(parts, otherwise);
    }
    // NOLINTEND(misc-no-recursion)

private:
    static std::string noun_for(DamageKind kind) {
        return kind == DamageKind::direct
                   ? "damage"
                   : fmt::format("{} damage", damage_kind_names.at(static_cast<std::size_t>(kind)));
    }

    static std::string_view describe_sort(part::Sort sort) {
        constexpr auto words = std::to_array<std::string_view>(
            {"", "undead ", "living ", "summoned ", "hero ", "non-hero ", "tauren "});
        return words.at(static_cast<std::size_t>(sort));
    }

    [[nodiscard]] std::vector<std::string> what_a_buff_gives(const part::GiveBuff& buff) const {
        std::vector<std::string> parts;
        for (const part::GiveBuff::Change& change : buff.stats) {
            if (!change.amount.of(rank_) || (change.steps && change.steps.of(rank_) < one)) continue;
            parts.push_back(describe_amount(change.stat, change.amount.of(rank_)) +
                            (change.steps || change.fade ? " that wears off" : "") +
                            (change.delay ? fmt::format(" after {} s", text(change.delay)) : ""));
        }
        for (const auto& [bit, name] : status::names) {
            if ((buff.statuses & bit) != 0) parts.push_back(fmt::format("being {}", name));
        }
        if (buff.invisible_after)
            parts.push_back(fmt::format("being invisible after {} s", text(buff.invisible_after)));
        if (buff.life) parts.push_back(text(buff.life) + " life");
        if (buff.mana) parts.push_back(text(buff.mana) + " mana");
        if (buff.damage)
            parts.push_back(
                fmt::format("{} {} {}", text(buff.damage),
                            noun_for(kind_of_beats(buff, rank_, kind_of(row_.kind, ability_))),
                            buff.every ? fmt::format("every {} s", period(buff.every)) : "a second"));
        return parts;
    }

    [[nodiscard]] std::string limits_of(part::Number cap, part::Number on_structures) const {
        return (cap.of(rank_) > zero ? fmt::format(" (at most {} in all)", text(cap)) : "") +
               (on_structures && on_structures.of(rank_) != one
                    ? fmt::format(" ({} on a structure)", percent_of(on_structures))
                    : "");
    }

    [[nodiscard]] std::string text(part::Number number) const { return number.of(rank_).text(); }
    [[nodiscard]] std::string percent_of(part::Number number) const {
        return (Amount::whole(100) * number.of(rank_)).text(4) + "%";
    }
    [[nodiscard]] std::string period(part::Number seconds) const {
        return std::max(seconds.of(rank_), one.per_tick()).text();
    }
    [[nodiscard]] std::string reach() const { return reach_of(row_, rank_).text(); }
    [[nodiscard]] std::string at_least_0(part::Number number) const {
        return std::max(number.of(rank_), zero).text();
    }

    const Ruleset& rules_;
    const Ability& ability_;
    const AbilityRow& row_;
    const Rank& rank_;
    std::string_view caster_ = "the caster";
};

/// The passive's name with the rank's values in place of the columns that it names. Empty if they are all 0,
/// or if the name only repeats that of the row.
std::string describe_passive(const Passive& passive, const AbilityRow& row, const Rank& rank) {
    std::string words(passive.name);
    bool gives_something = passive.name != row.name && words.find("Data") == std::string::npos;
    for (std::size_t slot = 0; slot < rank.data.size(); ++slot) {
        const std::size_t place = words.find(data_columns.at(slot));
        if (place == std::string::npos) continue;
        words.replace(place, data_columns.at(slot).size(), rank.data.at(slot).text());
        gives_something = gives_something || rank.data.at(slot);
    }
    return gives_something ? words : std::string();
}

std::string describe_row(const Ruleset& rules, const Ability& ability, const Rank& rank) {
    const AbilityRow& row = *find_ability_row(ability.code);
    const PartWords words(rules, ability, rank);
    // Waves around the caster say for themselves whom they reach.
    const bool needs_no_selector =
        row.has<part::Self>() && std::holds_alternative<part::Repeat>(row.outcomes.front());
    const Passive* passive = find_passive(ability.code);
    const std::string also = passive != nullptr ? describe_passive(*passive, row, rank) : "";
    return fmt::format("{}{}{}{}", words.all_of(row.outcomes),
                       needs_no_selector ? "" : ", " + std::visit(words, selector_at(row, rank)),
                       std::visit(words, row.trigger), also.empty() ? "" : "; also " + also);
}

}  // namespace

std::string describe_kind(Rawcode code) {
    if (const Family* family = find_family(code))
        return fmt::format("an aura of the {} family", family->name);
    if (const AbilityRow* row = find_ability_row(code)) {
        // In the order of Trigger.
        constexpr std::array kinds{"a spell", "a pulse", "a rider on blows", "an ability that acts on death",
                                   "a switched ability"};
        return fmt::format("{} ({})", kinds.at(row->trigger.index()), row->name);
    }
    if (const Passive* passive = find_passive(code)) return fmt::format("a passive ({})", passive->name);
    return code == spellbook_code ? "a spellbook" : "";
}

std::string describe_activity(const Ruleset& rules, const Ability& ability, int rank) {
    if (!can_act(rules.definitions(), ability)) return {};
    const Rank& numbers = ability.ranks.at(static_cast<std::size_t>(rank - 1));
    if (find_ability_row(ability.code) != nullptr) return describe_row(rules, ability, numbers);
    if (ability.code != spellbook_code) return {};
    std::vector<std::string> names;
    names.reserve(numbers.holds.size());
    for (const Rawcode held : numbers.holds) names.push_back(name_of(*rules.ability(held)));
    return names.empty() ? "no ability" : fmt::format("{}", fmt::join(names, ", "));
}

std::string describe_outcome(const Ruleset& rules, const AbilityCopy& ability, const part::Outcome& outcome) {
    return std::visit(PartWords(rules, *ability.ability, ability.numbers()), outcome);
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

std::string_view describe_side(part::Side side) {
    constexpr auto words = std::to_array<std::string_view>(
        {"", "foes", "friends", "friends and foes", "its own player's units"});
    return words.at(static_cast<std::size_t>(side));
}

std::string describe_weapon(const WeaponType& weapon) {
    return fmt::format("{} to {} {} damage every {} s, within {} ({}), to {}",
                       (weapon.damage_plus + weapon.dice).text(),
                       (weapon.damage_plus + weapon.dice * weapon.sides).text(),
                       attack_type_names.at(static_cast<std::size_t>(weapon.attack)), weapon.cooldown.text(),
                       weapon.range.text(), delivery_names.at(static_cast<std::size_t>(weapon.delivery)),
                       fmt::join(words_of(weapon.targets), ", "));
}

}  // namespace aurasim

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

std::string describe_life_and_mana(const Spell& spell, LifeAndMana amounts) {
    std::vector<std::string> parts;
    if (spell.life) parts.push_back(amounts.life.text() + " life");
    if (spell.mana) parts.push_back(amounts.mana.text() + " mana");
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string describe_duration(const Rank& rank) {
    const Tick ticks = seconds_to_ticks(rank.duration);
    const Tick on_heroes = seconds_to_ticks(rank.hero_duration);
    return seconds_of(ticks) +
           (ticks == on_heroes ? "" : fmt::format(" ({} on a hero)", seconds_of(on_heroes)));
}

std::string describe_buff_stats(const Spell& spell, const Rank& rank) {
    std::vector<std::string> parts;
    for (const BuffStat& each : spell.stats) {
        const Amount value = rank.data.at(each.slot);
        if (each.stat != Stat::none && value)
            parts.push_back(describe_amount(each.stat, each.negated ? -value : value));
    }
    return parts.empty() ? "only its buff" : fmt::format("{}", fmt::join(parts, " and "));
}

/// A well gives nothing that has no price.
std::string describe_prices(LifeAndMana prices) {
    std::vector<std::string> parts;
    if (prices.life) parts.push_back(fmt::format("life at {} mana a point", prices.life.text()));
    if (prices.mana) parts.push_back(fmt::format("mana at {} mana a point", prices.mana.text()));
    return parts.empty() ? "nothing" : fmt::format("{}", fmt::join(parts, " and "));
}

std::string describe_result(const Ruleset& rules, const Spell& spell, const Rank& rank) {
    const LifeAndMana instant = instant_amounts(spell, rank);
    switch (spell.action) {
        case Action::buff:
            return fmt::format("{} for {}", describe_buff_stats(spell, rank), describe_duration(rank));
        case Action::over_time:
            return fmt::format("{} over {}{}", describe_life_and_mana(spell, authored_amounts(spell, rank)),
                               describe_duration(rank), rank.data[data_e] ? ", until it takes damage" : "");
        case Action::restore:
        case Action::statue: return describe_life_and_mana(spell, instant);
        case Action::well: return describe_prices(instant);
        case Action::summon: break;
    }
    const UnitType* type = rules.unit(rank.unit);
    if (type == nullptr) return "nothing, since its UnitID is no unit type";
    return name_of(*type) +
           (rank.duration > zero ? " for " + seconds_of(seconds_to_ticks(rank.duration)) : "");
}

std::string describe_aim(const Spell& spell, const Rank& rank) {
    const std::string reach = reach_of(spell, rank).text();
    switch (aim_of(spell, rank)) {
        case Aim::target: return "to a target within " + reach;
        case Aim::other_in_area: return "to another unit within " + reach;
        case Aim::neediest: return fmt::format("to the {} neediest within {}", servings(rank), reach);
        case Aim::point: return "at a point within " + reach;
        default: return rank.area > zero ? "to all within " + reach : "to the caster";
    }
}

std::string describe_spell(const Ruleset& rules, const Spell& spell, const Rank& rank) {
    std::string text = fmt::format("{}, {}", describe_result(rules, spell, rank), describe_aim(spell, rank));
    if (rank.cost)
        text += fmt::format("; it costs {} mana{}", rank.cost.text(),
                            spell.action == Action::statue ? " for each" : "");
    if (rank.cooldown > zero) text += "; its cooldown is " + seconds_of(seconds_to_ticks(rank.cooldown));
    return text;
}

std::string describe_pulse(const Pulse& pulse, const Rank& rank) {
    const auto& data = rank.data;
    if (pulse.kind == PulseKind::disease) {
        return fmt::format("{} for {}, to each victim within {}, once a second",
                           describe_amount(Stat::life_regen, -data[data_b]),
                           seconds_of(seconds_to_ticks(data[data_a])), rank.area.text());
    }
    std::string text = fmt::format(
        "{} damage to each victim within {}, every {}", std::max(data[data_a], zero).text(), rank.area.text(),
        seconds_of(pulse.kind == PulseKind::flame ? flame_period(rank) : pulse_period));
    for (const auto& [radius, damage] : {std::pair(data_b, data_c), std::pair(data_d, data_e)}) {
        if (pulse.kind != PulseKind::tornado || data.at(radius) <= zero) continue;
        text += fmt::format("; {} within {}", std::max(data.at(damage), zero).text(), data.at(radius).text());
    }
    if (pulse.is_switched) {
        text += fmt::format("; it costs {} mana to light, and {} each time", rank.cost.text(),
                            flame_upkeep(rank).text());
    }
    return text;
}

}  // namespace

std::string describe_kind(Rawcode code) {
    if (const Family* family = find_family(code))
        return fmt::format("an aura of the {} family", family->name);
    if (const Spell* spell = find_spell(code)) return fmt::format("a spell ({})", spell->name);
    if (const Pulse* pulse = find_pulse(code)) return fmt::format("a pulse ({})", pulse->name);
    if (const Passive* passive = find_passive(code)) return fmt::format("a passive ({})", passive->name);
    return code == spellbook_code ? "a spellbook" : "";
}

std::string describe_activity(const Ruleset& rules, const Ability& ability, int rank) {
    if (!can_act(rules.definitions(), ability)) return {};
    const Rank& numbers = ability.ranks.at(static_cast<std::size_t>(rank - 1));
    if (const Spell* spell = find_spell(ability.code)) return describe_spell(rules, *spell, numbers);
    if (const Pulse* pulse = find_pulse(ability.code)) return describe_pulse(*pulse, numbers);
    if (ability.code != spellbook_code) return {};
    std::vector<std::string> names;
    names.reserve(numbers.holds.size());
    for (const Rawcode held : numbers.holds) names.push_back(name_of(*rules.ability(held)));
    return names.empty() ? "no ability" : fmt::format("{}", fmt::join(names, ", "));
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

#include "server/cli/fight/report.hpp"

#include "server/output/output.hpp"
#include "server/output/text_table.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/ability_table.hpp"
#include "sim/rules/coverage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace aurasim {
namespace {

using Report = pb::FightReport;

double mean(Wide billionths, std::size_t trials) {
    return static_cast<double>(billionths) / Amount::scale / static_cast<double>(trials);
}

/// Wilson's interval, which also holds for shares near 0 and 1.
void set_interval(double trials, Report::Side& side) {
    constexpr double z = 1.959964;
    const double share = side.count() / trials;
    const double centre = (share + z * z / (2 * trials)) / (1 + z * z / trials);
    const double reach =
        z * std::sqrt(share * (1 - share) / trials + z * z / (4 * trials * trials)) / (1 + z * z / trials);
    side.set_share(share);
    side.set_low(side.count() == 0 ? 0 : centre - reach);
    side.set_high(share == 1 ? 1 : centre + reach);
}

void add_ledger(const Ruleset& rules, const Tally& tally, Report& report) {
    std::vector<Ledger::Entry> entries = tally.ledger.entries();
    std::ranges::sort(entries, {}, [](const Ledger::Entry& it) {
        return std::tuple(it.player, -(it.damage + it.healing + it.prevented), it.ability);
    });
    const std::size_t trials = tally.ticks.size();
    for (const Ledger::Entry& entry : entries) {
        Report::Entry& row = *report.add_ledger();
        row.set_player(entry.player);
        row.set_ability(entry.ability.text());
        if (const Ability* ability = rules.ability(entry.ability)) row.set_name(ability->name);
        row.set_damage(mean(entry.damage, trials));
        row.set_healing(mean(entry.healing, trials));
        row.set_overhealing(mean(entry.overhealing, trials));
        row.set_prevented(mean(entry.prevented, trials));
        row.set_casts(static_cast<double>(entry.casts) / static_cast<double>(trials));
    }
}

void add_idle_abilities(const Ruleset& rules, const Battle& battle, const Tally& tally, Report& report) {
    for (const Battle::Possession& owned : battle.possessions()) {
        const Ability& ability = *rules.ability(owned.ability);
        const bool has_acted = std::ranges::any_of(tally.ledger.entries(), [&](const Ledger::Entry& it) {
            return it.player == owned.player && it.ability == owned.ability;
        });
        Report::Idle* idle = nullptr;
        // An inventory is the one ability without ranks that works here.
        if (!what_is_left_out(rules.definitions(), ability).empty() ||
            (ability.ranks.empty() && ability.code != inventory_code)) {
            idle = report.add_not_simulated();
        } else if (!owned.is_researched && !ability.ranks.empty()) {
            idle = report.add_not_researched();
        } else if (!has_acted && (code_has<part::Cast>(ability.code) || is_switchable(ability.code))) {
            idle = report.add_never_cast();
        } else {
            continue;
        }
        idle->set_player(owned.player);
        idle->set_ability(ability.id.text());
        idle->set_name(ability.name);
    }
}

void add_notes(const Battle& battle, const Tally& tally, Report& report) {
    const auto place = [&](std::uint32_t line) {
        return fmt::format("{}:{}", battle.scenario().name(), line);
    };
    for (const auto& [line, reason] : battle.first_rejections())
        report.add_notes(fmt::format("{} is rejected: {}", place(line), reason));
    for (const auto& [line, rejection] : tally.rejections)
        report.add_notes(fmt::format("{} is rejected in {}, as in: {}", place(line),
                                     counted(rejection.trials, "trial"), rejection.reason));
    if (tally.unfinished != 0)
        report.add_notes(fmt::format("--until ended {} undecided, after {} s.",
                                     counted(tally.unfinished, "trial"), seconds_text(battle.until() + 1)));
    if (std::ranges::none_of(report.ledger(), &Report::Entry::damage))
        report.add_notes(
            "Nobody was hurt. A unit fights only after an `attack` command, and only those whom its weapon "
            "admits.");
    report.add_notes("Units do not block each other, so all of a melee army can strike one target at once.");
}

std::string name_of_player(const Ruleset& rules, int player) {
    constexpr std::array neutrals{"Neutral Hostile", "Neutral Victim", "Neutral Extra", "Neutral Passive"};
    const int neutral = player - rules.switches().players;
    return neutral >= 0 ? neutrals.at(static_cast<std::size_t>(neutral)) : fmt::format("Player {}", player);
}

template <class Players>
std::string name_of_side(const Ruleset& rules, const Players& players) {
    return players.size() == 1 ? name_of_player(rules, *players.begin())
                               : fmt::format("Players {}", fmt::join(players, ", "));
}

template <class Row>
std::string name_of_ability(const Row& row) {
    return row.ability().empty() ? "weapons" : name_and_id(row.name(), Rawcode::from_bytes(row.ability()));
}

/// A cell for each side, then for the draws and for the time.
std::vector<std::string> outcome_cells(const Report& report) {
    std::vector<std::string> cells;
    for (const Report::Side& side : report.wins())
        cells.push_back(fmt::format("{:5.1f}%  ({:.1f} to {:.1f})", 100 * side.share(), 100 * side.low(),
                                    100 * side.high()));
    cells.push_back(fmt::format("{:5.1f}%", 100 * report.draws()));
    cells.push_back(fmt::format("{:5.1f} s ({:.1f} to {:.1f})", report.seconds().median(),
                                report.seconds().p5(), report.seconds().p95()));
    return cells;
}

void print_outcome(const Ruleset& rules, const Report& report, const std::string& without) {
    std::vector<std::string> labels;
    for (const Report::Side& side : report.wins())
        labels.push_back(name_of_side(rules, side.players()) + (side.players_size() == 1 ? " wins" : " win"));
    labels.insert(labels.end(), {"Draws", "Median time"});
    const std::vector<std::string> with = outcome_cells(report);
    std::vector<std::string> other =
        report.has_without() ? outcome_cells(report.without()) : std::vector<std::string>();
    other.resize(with.size());
    TextTable table;
    table.add({"", counted(report.trials(), "trial"), report.has_without() ? "Without " + without : ""});
    for (std::size_t row = 0; row < labels.size(); ++row) table.add({labels[row], with[row], other[row]});
    table.print();
}

void print_ledger(const Ruleset& rules, const Report& report) {
    TextTable table;
    table.add({"In a mean trial", "", " Damage", "Healing", " Wasted", "Prevented", " Casts"});
    const auto cell = [](double value, int width) {
        return value == 0 ? std::string() : fmt::format("{:{}.1f}", value, width);
    };
    int last_player = -1;
    for (const Report::Entry& row : report.ledger()) {
        table.add({std::exchange(last_player, row.player()) == row.player()
                       ? ""
                       : name_of_player(rules, row.player()),
                   name_of_ability(row), cell(row.damage(), 7), cell(row.healing(), 7),
                   cell(row.overhealing(), 7), cell(row.prevented(), 9), cell(row.casts(), 6)});
    }
    table.print();
}

void print_idle(const Ruleset& rules, std::string_view title,
                const google::protobuf::RepeatedPtrField<Report::Idle>& all) {
    std::map<int, std::vector<std::string>> by_player;
    for (const Report::Idle& idle : all) by_player[idle.player()].push_back(name_of_ability(idle));
    for (const auto& [player, names] : by_player)
        print_line(fmt::format("{}, {}: {}", name_of_player(rules, player), title, fmt::join(names, ", ")));
}

}  // namespace

Report make_report(const Ruleset& rules, const Battle& battle, const Tally& tally) {
    Report report;
    const auto trials = static_cast<std::uint32_t>(tally.ticks.size());
    report.set_trials(trials);
    for (std::size_t index = 0; index < battle.sides().size(); ++index) {
        const std::vector<int>& players = battle.sides()[index];
        Report::Side& side = *report.add_wins();
        side.set_player(players.front());
        side.mutable_players()->Add(players.begin(), players.end());
        side.set_count(tally.wins[index]);
        set_interval(trials, side);
    }
    report.set_draws(static_cast<double>(trials - std::accumulate(tally.wins.begin(), tally.wins.end(), 0U)) /
                     trials);
    report.set_unfinished(tally.unfinished);
    const auto percentile = [&](std::size_t percent) {
        return static_cast<double>(tally.ticks.at((trials * percent + 99) / 100 - 1)) / ticks_per_second;
    };
    report.mutable_seconds()->set_median(percentile(50));
    report.mutable_seconds()->set_p5(percentile(5));
    report.mutable_seconds()->set_p95(percentile(95));
    add_ledger(rules, tally, report);
    add_idle_abilities(rules, battle, tally, report);
    add_notes(battle, tally, report);
    return report;
}

void print_report(const Ruleset& rules, const Report& report, const std::string& without) {
    print_outcome(rules, report, without);
    print_line("");
    if (!report.ledger().empty()) {
        print_ledger(rules, report);
        print_line("");
    }
    print_idle(rules, "not simulated", report.not_simulated());
    print_idle(rules, "not researched", report.not_researched());
    print_idle(rules, "never cast", report.never_cast());
    for (const std::string& note : report.notes()) print_line(note);
}

void add_life_series(const Ruleset& rules, const Battle& battle, const Tally& tally,
                     const std::string& suffix, Chart& chart) {
    constexpr std::size_t most_points = 700;
    for (std::size_t side = 0; side < battle.sides().size() && chart.series.size() < Chart::most_series;
         ++side) {
        const std::vector<Wide>& changes = tally.life_changes[side];
        Chart::Line line;
        Wide life = 0;
        for (std::size_t sample = 0; sample < changes.size(); ++sample) {
            life += changes[sample];
            if (sample % (1 + changes.size() / most_points) == 0 || sample + 1 == changes.size())
                line.push_back({static_cast<double>(sample) * Tally::ticks_between_samples / ticks_per_second,
                                mean(life, tally.ticks.size())});
        }
        chart.x_to = std::max(chart.x_to, line.back().x);
        chart.series.push_back(name_of_side(rules, battle.sides()[side]) + suffix);
        chart.panels.front().lines.push_back({std::move(line)});
    }
}

}  // namespace aurasim

#include "server/cli/fight/formation.hpp"
#include "server/cli/fight/report.hpp"
#include "server/cli/inputs.hpp"
#include "server/cli/subcommands.hpp"
#include "server/output/output.hpp"
#include "server/output/output_files.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/json/json_printer.hpp"
#include "sim/base/error.hpp"
#include "sim/base/text.hpp"
#include "sim/rules/switches.hpp"
#include "sim/words/unknown_ids.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <thread>

namespace aurasim {
namespace {

/// The words of each army; none if the arguments name a scenario.
std::vector<std::string> words_of_armies(const std::vector<std::string>& arguments) {
    std::error_code ignored;
    if (arguments.size() == 1 && std::filesystem::exists(arguments.front(), ignored)) return {};
    const std::string all = fmt::format(" {} ", fmt::join(arguments, " "));
    const std::size_t split = lower(all).find(" vs ");
    if (split != std::string::npos) return {all.substr(0, split), all.substr(split + 4)};
    if (arguments.size() > 2)
        throw InputError(R"(give one scenario, or two armies such as "6 Footman" vs "5 Grunt")");
    return arguments.size() == 2 ? arguments : std::vector<std::string>();
}

/// `heading` gets a line for each army that is given in words.
Scenario open_fight(const Game& game, const std::vector<std::string>& arguments,
                    std::vector<std::string>& heading) {
    const std::vector<std::string> words = words_of_armies(arguments);
    if (words.empty()) {
        Scenario scenario = open_scenario(arguments.front());
        add_map(game, scenario);
        return scenario;
    }
    const std::array armies{read_army(game, words[0]), read_army(game, words[1])};
    for (const Army& army : armies)
        heading.push_back(fmt::format("Player {}: {}", heading.size(), describe_army(*game.rules, army)));
    if (game.map)
        heading.emplace_back(
            "They meet on an empty field, with the map's data and none of its units or research.");
    return line_up(game.rules, armies);
}

const Ability& find_left_out(const Ruleset& rules, const Battle& battle, const std::string& typed) {
    const auto is_owned = [&](Rawcode id) {
        return std::ranges::count(battle.possessions(), id, &Battle::Possession::ability) != 0;
    };
    const Ability* ability = find_ability(rules, typed, is_owned);
    if (ability == nullptr) throw InputError("--without: " + unknown_id(rules, IdKind::ability, typed));
    if (is_owned(ability->id)) return *ability;
    std::vector<std::string> kin;
    for (const Battle::Possession& owned : battle.possessions()) {
        if (rules.ability(owned.ability)->code == ability->code)
            kin.push_back(name_of(*rules.ability(owned.ability)));
    }
    if (!kin.empty())
        throw InputError(fmt::format("--without: no unit of the armies has {}; they have {}",
                                     name_of(*ability), first_of(kin, 5)));
    log::warning(fmt::format("--without: no unit of the armies has {}", name_of(*ability)));
    return *ability;
}

std::shared_ptr<const Ruleset> rules_without(const Ruleset& rules, Rawcode ability) {
    Definitions definitions = rules.definitions();
    std::ranges::find(definitions.abilities, ability, &Ability::id)->ranks.clear();
    return std::make_shared<const Ruleset>(std::move(definitions));
}

}  // namespace

Exit fight(const CommonOptions& common, const FightOptions& options) {
    check_distinct_files({options.plot}, {options.words.front(), common.map});
    const Game game = open_game(common);
    const Ruleset& rules = *game.rules;
    std::vector<std::string> heading;
    const Scenario scenario = open_fight(game, options.words, heading);
    const Battle battle(game.rules, scenario, options.until);
    if (battle.sides().size() < 2) {
        const auto& rejections = battle.first_rejections();
        throw InputError(fmt::format(
            "{}: a fight needs two sides, and it has {}. {}", scenario.name(), battle.sides().size(),
            rejections.empty() ? "Spawn units for two players who are not allied"
                               : fmt::format("Line {} is rejected: {}", rejections.begin()->first,
                                             rejections.begin()->second)));
    }
    const Ability* left_out =
        options.without.empty() ? nullptr : &find_left_out(rules, battle, options.without);
    OutputFiles files({{options.plot, OutputKind::plot}});
    log::info("rules: " + describe_rules(rules.switches()));

    TrialOptions trials{options.trials, common.seed.value_or(0),
                        options.threads != 0
                            ? options.threads
                            : std::clamp(std::thread::hardware_concurrency(), 1U, limits::threads),
                        !options.plot.empty(), Progress("fighting")};
    Chart chart{
        .title = fmt::format("Life of each side, as the mean of {}", counted(options.trials, "trial")),
        .x_label = "Time (seconds)",
        .panels = {{"Life", {}}}};
    const Tally tally = play_trials(battle, trials);
    pb::FightReport report = make_report(rules, battle, tally);
    if (trials.samples_life) add_life_series(rules, battle, tally, "", chart);
    if (left_out != nullptr) {
        const Battle other(rules_without(rules, left_out->id), scenario, options.until);
        trials.progress = Progress("fighting without " + name_of(*left_out));
        const Tally other_tally = play_trials(other, trials);
        *report.mutable_without() = make_report(rules, other, other_tally);
        if (trials.samples_life)
            add_life_series(rules, other, other_tally, " without " + name_of(*left_out), chart);
    }

    if (common.json) {
        write_output(to_json(report) + '\n');
    } else {
        for (const std::string& line : heading) print_line(line);
        if (!heading.empty()) print_line("");
        print_report(rules, report, left_out != nullptr ? name_of(*left_out) : "");
    }
    flush_output();
    if (const auto file = files.at(options.plot)) file->append(to_svg(chart));
    files.commit();
    // A line may well be rejected in some trials, as when its unit has died by then.
    const bool has_a_bad_line =
        !battle.first_rejections().empty() || std::ranges::any_of(tally.rejections, [&](const auto& each) {
            return each.second.trials == options.trials;
        });
    return has_a_bad_line ? Exit::with_findings : Exit::done;
}

}  // namespace aurasim

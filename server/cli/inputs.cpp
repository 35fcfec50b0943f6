#include "server/cli/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <unordered_set>

#include "server/output/output.hpp"
#include "server/record/diff/compare_worlds.hpp"
#include "server/record/disk/disk.hpp"
#include "server/record/format/save.hpp"
#include "server/runtime/embedded.hpp"
#include "server/runtime/log.hpp"
#include "server/wire/scenario/scenario.hpp"
#include "sim/analysis/lint.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/file.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {
namespace {

std::optional<Stacking> stacking_of(const CommonOptions& common) {
    if (!common.stacking) return std::nullopt;
    return common.stacking == "buff" ? Stacking::buff : Stacking::family;
}

/// `switches`, changed as the flags say.
Switches with_flags(Switches switches, const CommonOptions& common) {
    for (std::size_t index = 0; index < switch_rows.size(); ++index) {
        if (common.switches_on.at(index)) switch_rows.at(index).turn_on(switches);
    }
    switches.players = common.players.value_or(switches.players);
    switches.stacking = stacking_of(common).value_or(switches.stacking);
    return switches;
}

/// What to do if --data or --map give other rules than a file carries.
enum class OtherData : std::uint8_t { warn, refuse };

/// A save or a recording is always played by the rules that it carries, so flags that ask for others would be
/// ignored.
void check_carried_rules(const CommonOptions& common, const std::string& file, const Ruleset& carried,
                         OtherData other_data) {
    const auto refuse = [&](std::string_view flags, std::string_view difference) {
        throw InputError(
            fmt::format("{0} carries its own rules, and {1} would change {2}. Leave out {1}, or play the "
                        "scenario anew from tick 0",
                        file, flags, difference));
    };
    Switches asked = with_flags(carried.switches(), common);
    if (common.openrealm) asked.retail = false;
    // In earlier releases --retail stood for no more than the switches that have flags.
    if (asked.retail && carried.definitions().revision < Revision::current &&
        carried.switches().invisible_receive)
        asked.retail = false;
    if (asked != carried.switches()) refuse("--retail or the like", "their switches");
    if (common.uses_demo() && common.overrides.empty()) return;
    GameOptions options = game_options(common);
    options.switches = carried.switches();
    options.stacking = carried.switches().stacking;
    options.rule_set = RuleSet::openrealm;  // It adds nothing to those switches.
    const std::string difference =
        first_difference(carried.definitions(), load_game(options).rules->definitions());
    if (difference.empty()) return;
    if (!common.overrides.empty()) refuse("--set", difference);
    if (other_data == OtherData::refuse)
        refuse(common.map.empty() ? "--data" : "--data and --map", difference);
    log::warning(
        fmt::format("{} carries its own rules, which are used; they differ from the data given, first in {}",
                    file, difference));
}

Save open_save(const CommonOptions& common, const std::string& path) {
    Save save = load_save(BlockIndex(open_for_reading(path)));
    if (const std::string notice = revision_notice(path, save.header); !notice.empty()) log::warning(notice);
    check_carried_rules(common, path, *save.world.rules(), OtherData::refuse);
    if (common.seed) {
        save.world.apply(command::Seed{*common.seed});
        save.world.forget_commands();
    }
    pb::file::Header kept;
    *kept.mutable_applied_lines() = save.header.applied_lines();
    return {std::move(save.world), std::move(kept)};
}

/// Refuses the lines that the save holds already: those of earlier ticks, and those of the coming tick that a
/// server had applied when it saved.
void check_not_applied(const Scenario& scenario, const Save& save, const std::string& path) {
    const Tick tick = save.world.tick();
    const std::unordered_set<std::uint64_t> applied(save.header.applied_lines().begin(),
                                                    save.header.applied_lines().end());
    for (const auto& [line, number] : scenario.lines()) {
        if (line->tick() > tick) return;
        if (line->tick() < tick) {
            throw InputError(
                fmt::format("{}:{}: tick {} is already played: {} goes on at tick {}. Ticks stay absolute, "
                            "so remove the line or give it a later tick",
                            scenario.name(), number, line->tick(), path, tick));
        }
        if (!applied.empty() && applied.contains(digest_of(*line))) {
            throw InputError(
                fmt::format("{}:{}: this line is already applied: {} was saved within tick {}, after it. "
                            "Remove the line, or give it a later tick",
                            scenario.name(), number, path, tick));
        }
    }
}

}  // namespace

GameOptions game_options(const CommonOptions& common) {
    if (!common.map.empty() && common.data.empty()) {
        throw InputError(fmt::format(
            "{}: a map builds on the game's data, which is missing. Pass the game's folder with --data",
            common.map));
    }
    GameOptions options{.data = {common.data.begin(), common.data.end()},
                        .map = common.map,
                        .overrides = common.overrides,
                        .rule_set = common.openrealm ? std::optional(RuleSet::openrealm) : std::nullopt,
                        .switches = with_flags({}, common),
                        .stacking = stacking_of(common),
                        .chapter = common.chapter,
                        .language = common.language,
                        .uses_root_tables = common.data_set == "root",
                        .seed = common.seed.value_or(0),
                        .runs_script = !common.no_script};
    if (common.data.empty()) options.base = open_memory("demo", demo_files());
    return options;
}

Scenario open_scenario(const std::string& path) {
    const std::string name = path == "-" ? "standard input" : path;
    std::string bytes = path == "-" ? read_stream(std::cin, name, limits::scenario_bytes)
                                    : read_file(path, limits::scenario_bytes);
    return {name, std::move(bytes), Progress("reading " + name)};
}

Game open_game(const CommonOptions& common) {
    Game game = load_game(game_options(common));
    check_game(common, game);
    return game;
}

void check_game(const CommonOptions& common, const Game& game) {
    const int players = game.rules->switches().players;
    if (common.players.value_or(players) != players) {
        throw InputError(
            fmt::format("{}: this map is made for {} players; leave out --players", common.map, players));
    }
    for (const std::string& notice : game.script_notices()) log::warning(notice);
    for (const std::string& warning : game.warnings.messages()) log::warning(warning);
}

void add_map(const Game& game, Scenario& scenario) {
    scenario.prepend(game.opening_commands());
    if (!game.map) return;
    check_spawns_avoid_map_ids(scenario);
    log::info(summarise_map(*game.map));
}

std::string summarise_map(const MapWorld& map) {
    return fmt::format("map {}, {}: {}, {} of scenery, {} of blight{}{}", quote(map.name),
                       map.script.ran ? "as its script starts it" : "as the editor places it",
                       counted(map.units, "unit"), counted(map.scenery, "piece"),
                       counted(map.blighted_points, "point"),
                       map.left_out.empty() ? "" : ". Left out: ", fmt::join(map.left_out, "; "));
}

void note_carried_rules(const CommonOptions& common, const std::string& file, const Ruleset& carried) {
    if (common.seed)
        throw InputError(
            fmt::format("{} is played with the seed that it was recorded with; leave out --seed", file));
    check_carried_rules(common, file, carried, OtherData::warn);
}

Start open_start(const CommonOptions& common, const std::string& scenario, const std::string& save,
                 bool demo) {
    Scenario lines;
    if (!scenario.empty()) {
        lines = open_scenario(scenario);
    } else if (demo) {
        lines = Scenario("demo/scenario.jsonl", demo_files().at("scenario.jsonl"));
    }
    if (!save.empty()) {
        Save loaded = open_save(common, save);
        check_not_applied(lines, loaded, save);
        return {std::move(loaded), std::move(lines)};
    }
    const Game game = open_game(common);
    add_map(game, lines);
    return {{World(game.rules)}, std::move(lines), game.data_digests};
}

void check_distinct_files(const std::vector<std::string>& outputs, std::vector<std::string> inputs) {
    std::error_code ignored;
    const auto identity = [&](const std::string& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
    };
    for (const std::string& output : outputs) {
        if (output == "-") {
            throw InputError("- is no file to write to; for standard output, write /dev/stdout");
        }
        if (output.empty() || std::filesystem::is_other(output, ignored)) continue;
        for (const std::string& other : inputs) {
            if (!other.empty() && (identity(output) == identity(other) ||
                                   std::filesystem::equivalent(output, other, ignored))) {
                throw InputError(fmt::format(
                    "{}: this run also uses that file for something else; write to another", output));
            }
        }
        inputs.push_back(output);
    }
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables.
    return value == nullptr ? "" : value;
}

}  // namespace aurasim

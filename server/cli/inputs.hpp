#pragma once

#include "server/cli/subcommands.hpp"
#include "server/record/format/save.hpp"
#include "server/wire/scenario/scenario.hpp"
#include "sim/load/game.hpp"
#include "sim/world/world.hpp"

/// Opens the inputs that several subcommands share. Each function logs its warnings, and throws InputError.
namespace aurasim {

Game open_game(const CommonOptions& common);

/// The two halves of open_game(), for those that load the game in their own way. The second refuses flags
/// that the game would ignore, and logs the game's warnings.
GameOptions game_options(const CommonOptions& common);
void check_game(const CommonOptions& common, const Game& game);

/// `-` is standard input.
Scenario open_scenario(const std::string& path);

/// Puts the game's opening commands, such as those of its map, before the scenario's. Refuses a scenario that
/// spawns under the map's ids.
void add_map(const Game& game, Scenario& scenario);

/// One line with what it holds, and what is left out.
std::string summarise_map(const MapWorld& map);

/// A recording is played by its own rules. This refuses --set and switches that ask for other rules, and
/// warns if the data given differs.
void note_carried_rules(const CommonOptions& common, const std::string& file, const Ruleset& carried);

/// What `run` and `serve` start from.
struct Start {
    Save save;                                            ///< Its header holds only `applied_lines`.
    Scenario scenario;                                    ///< With a map's commands first.
    std::map<std::string, std::uint64_t> data_digests{};  ///< As in Game.
};

/// `scenario` and `save` may each be empty. With `demo`, the demo's scenario stands in for a missing one.
Start open_start(const CommonOptions& common, const std::string& scenario, const std::string& save,
                 bool demo);

/// Refuses to write an output over an input or another output.
void check_distinct_files(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

/// Empty when it is not set.
std::string environment(const char* name);

}  // namespace aurasim

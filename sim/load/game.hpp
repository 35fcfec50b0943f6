#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/error.hpp"
#include "sim/rules/ruleset.hpp"
#include "sim/world/commands.hpp"

namespace aurasim {

class GameData;
class Source;

/// docs/rule-sets.md has the differences.
enum class RuleSet : std::uint8_t { openrealm, retail };

/// Where the rules come from.
struct GameOptions {
    std::shared_ptr<const Source> base{};       ///< Below `data`, if given.
    std::vector<std::filesystem::path> data{};  ///< A later one replaces whole files of an earlier one.
    std::filesystem::path map{};                ///< A map or a campaign, as an archive or a folder.
    std::vector<std::string> overrides{};       ///< Each as `ID.Column=VALUE`.
    std::optional<RuleSet> rule_set{};          ///< If left out: retail with a map, and otherwise OpenRealm.
    Switches switches{};  ///< Those that are on are added to the set's. A map decides the number of players.
    std::optional<Stacking> stacking{};  ///< In place of the set's.
    std::string chapter{};               ///< Which map of a campaign. It may be empty if there is only one.
    std::string language{};  ///< Which `_locales` folder gives names. Empty for English, or else the first.
    bool uses_root_tables = false;  ///< The top-level tables count, whichever data set the map selects.
    std::uint64_t seed = 0;         ///< Of all chance.
    bool runs_script = true;        ///< Otherwise a map starts with the editor's placements.
};

/// What came of a map's script.
struct MapScript {
    bool ran = false;
    std::string why_not;  ///< If it was to run and did not, with the way out.
    std::vector<std::string> errors;
    std::map<std::string, std::uint64_t>
        skipped;  ///< How often it called each native that does nothing here.
};

/// A map's world, as the commands of tick 0.
struct MapWorld {
    std::string name;
    int info_version = 0;
    std::vector<Command> commands;
    std::size_t units = 0;
    std::size_t scenery = 0;
    std::size_t random_placeholders = 0;
    std::size_t blighted_points = 0;
    std::vector<std::string> left_out;             ///< Each a short phrase.
    std::vector<std::string> placements_left_out;  ///< Likewise. A script that has run makes up for these.
    MapScript script;
    Point south_west, north_east;           ///< Of the terrain.
    std::vector<Rawcode> ground_items{};    ///< The type of each. They are no part of the world.
    std::shared_ptr<const Source> files{};  ///< For `auras` and `lint`, which read the script.
};

struct Game {
    std::shared_ptr<const Ruleset> rules;
    std::shared_ptr<const GameData> data;  ///< The text behind the rules, for `audit` and `lint`.
    std::optional<MapWorld> map;
    Warnings warnings;
    std::map<std::string, std::uint64_t>
        data_digests;  ///< Of the files of game data that were read, by path.
    std::uint64_t seed = 0;

    /// What tick 0 starts with: the seed unless it is 0, and then the map.
    [[nodiscard]] std::vector<Command> opening_commands() const;
    /// Why the map's script did not run, or else its errors. Show them before the warnings.
    [[nodiscard]] std::vector<std::string> script_notices() const;
};

/// Throws InputError. `Game::warnings` has the oddities that it could read past.
Game load_game(const GameOptions& options);

/// The same with a map that is already open; `map_name` is for messages.
Game load_game(const GameOptions& options, const std::shared_ptr<const Source>& map,
               const std::string& map_name);

}  // namespace aurasim

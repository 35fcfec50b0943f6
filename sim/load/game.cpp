#include "sim/load/game.hpp"

#include "sim/load/game_loader.hpp"

namespace aurasim {

Game load_game(const GameOptions& options) {
    return GameLoader(options).compile();
}

Game load_game(const GameOptions& options, const std::shared_ptr<const Source>& map,
               const std::string& map_name) {
    return GameLoader(options, map, map_name).compile();
}

std::vector<Command> Game::opening_commands() const {
    std::vector<Command> commands;
    if (seed != 0) commands.emplace_back(command::Seed{seed});
    if (map) commands.insert(commands.end(), map->commands.begin(), map->commands.end());
    return commands;
}

std::vector<std::string> Game::script_notices() const {
    if (!map) return {};
    if (!map->script.why_not.empty())
        return {"the map's script is not run, so the world is the editor's and may not be the game's: " +
                map->script.why_not};
    std::vector<std::string> notices;
    notices.reserve(map->script.errors.size());
    for (const std::string& error : map->script.errors)
        notices.push_back("a thread of the map's script has ended early: " + error);
    return notices;
}

}  // namespace aurasim

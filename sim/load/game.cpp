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

}  // namespace aurasim

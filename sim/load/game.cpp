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

}  // namespace aurasim

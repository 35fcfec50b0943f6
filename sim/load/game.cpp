#include "sim/load/game.hpp"

#include <fmt/format.h>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/archive.hpp"
#include "sim/formats/map/info.hpp"
#include "sim/load/map_world.hpp"
#include "sim/rules/compile.hpp"
#include "sim/rules/map_changes.hpp"
#include "sim/rules/overrides.hpp"

namespace aurasim {
namespace {

MapInfo info_of(const Source& map, const std::string& name) {
    if (const auto file = map.read("war3map.w3i")) return read_map_info(*file);
    if (map.read("war3campaign.w3f")) {
        throw InputError(fmt::format(
            "{}: this is a campaign. Export one of its maps with the World Editor, and pass that", name));
    }
    throw InputError(fmt::format(
        "{}: the archive has no war3map.w3i, so it is no playable map. Game archives go with --data", name));
}

}  // namespace

Game load_game(const GameOptions& options) {
    if (options.map.empty()) return load_game(options, nullptr, {});
    return load_game(options, open_archive(options.map), options.map.string());
}

Game load_game(const GameOptions& options, const std::shared_ptr<const Source>& map,
               const std::string& map_name) {
    Game game;
    Switches switches = options.switches;
    DataStack stack;
    if (options.base) stack.add(options.base);
    for (const std::filesystem::path& path : options.data) stack.add(path);
    MapInfo info;
    if (map) {
        info = info_of(*map, map_name);
        switches.players = info.players;
        stack.add_map(map, info.data_set);
    }

    const auto data = std::make_shared<GameData>(stack, game.warnings);
    if (map) {
        const TriggerStrings strings(map->read("war3map.wts").value_or(SourceFile()).bytes);
        apply_map_changes(*data, *map, stack, strings, game.warnings);
        info.name = valid_utf8(trim(strip_colour_codes(strings.resolve(info.name))), limits::text_bytes);
    }
    for (const std::string& assignment : options.overrides) apply_override(*data, assignment, game.warnings);
    for (const std::string& assignment : options.overrides) {
        check_override_rank(*data, assignment, game.warnings);
    }
    game.rules = std::make_shared<const Ruleset>(compile_definitions(*data, switches, game.warnings));
    game.data = data;
    if (map) game.map = read_map_world(*map, info, *game.rules, game.warnings);
    return game;
}

}  // namespace aurasim

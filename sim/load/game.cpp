#include "sim/load/game.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/languages.hpp"
#include "sim/load/map_files.hpp"
#include "sim/load/map_world.hpp"
#include "sim/rules/compile.hpp"
#include "sim/rules/map_changes.hpp"
#include "sim/rules/overrides.hpp"

namespace aurasim {
namespace {

/// Applies the object changes of a map and of its campaign, and gives the map its name.
void apply_changes(GameData& data, MapFiles& files, DataStack& stack, std::string_view language,
                   Warnings& warnings) {
    if (files.campaign) {
        const TriggerStrings strings = read_strings(*files.campaign, "war3campaign", language, warnings);
        apply_map_changes(data, *files.campaign, "war3campaign", stack, strings, warnings);
    }
    const TriggerStrings strings = read_strings(*files.map, "war3map", language, warnings);
    apply_map_changes(data, *files.map, "war3map", stack, strings, warnings);
    files.info.name =
        valid_utf8(trim(strip_colour_codes(strings.resolve(files.info.name))), limits::text_bytes);
}

void warn_of_missing_language(const DataStack& stack, std::string_view asked, Warnings& warnings) {
    if (asked.empty()) return;
    const std::set<std::string> languages = stack.languages();
    if (std::ranges::any_of(languages, [&](const std::string& each) { return is_language(each, asked); }))
        return;
    warnings.add(fmt::format("there are no names in the language {}: {}", quote(asked),
                             languages.empty() ? "neither the data nor the map has a _locales folder"
                                               : fmt::format("_locales has {}", fmt::join(languages, ", "))));
}

void warn_of_missing_names(const GameData& data, const Definitions& all, Warnings& warnings) {
    bool has_stock_objects = false;
    const auto has_a_stock_name = [&](ObjectKind kind, const auto& rows) {
        return std::ranges::any_of(rows, [&](const auto& row) {
            if (data.is_from_map(kind, row.id)) return false;
            has_stock_objects = true;
            return !row.name.empty();
        });
    };
    if (has_a_stock_name(ObjectKind::unit, all.units) ||
        has_a_stock_name(ObjectKind::ability, all.abilities) || !has_stock_objects)
        return;
    warnings.add(
        "the data has no names, so only ids are shown. They are in Units/*Strings.txt; from patch 1.30 on, "
        "extract the _locales folder of war3.w3mod too");
}

/// `given` is null without a map.
void load_into(Game& game, const GameOptions& options, const std::shared_ptr<const Source>& given,
               const std::string& name) {
    Switches switches = options.switches;
    DataStack stack(options.language, game.warnings);
    if (options.base) stack.add(options.base);
    for (const std::filesystem::path& path : options.data) stack.add(path);

    MapFiles files;
    if (given) {
        files = find_map(given, name, options.chapter, game.warnings);
        switches.players = files.info.players;
        if (files.campaign) stack.add_map(files.campaign, files.info.data_set);
        stack.add_map(files.map, files.info.data_set);
    } else if (!options.chapter.empty()) {
        throw InputError("--chapter names a map of a campaign; pass the campaign with --map");
    }
    const auto data = std::make_shared<GameData>(stack, game.warnings);
    if (given) apply_changes(*data, files, stack, options.language, game.warnings);
    for (const std::string& assignment : options.overrides) apply_override(*data, assignment, game.warnings);
    for (const std::string& assignment : options.overrides)
        check_override_rank(*data, assignment, game.warnings);

    game.rules = std::make_shared<const Ruleset>(compile_definitions(*data, switches, game.warnings));
    game.data = data;
    if (given) game.map = read_map_world(*files.map, files.info, *game.rules, game.warnings);
    warn_of_missing_language(stack, options.language, game.warnings);
    warn_of_missing_names(*data, game.rules->definitions(), game.warnings);
}

}  // namespace

Game load_game(const GameOptions& options) {
    Game game;
    load_into(game, options, options.map.empty() ? nullptr : open_path(options.map, game.warnings),
              options.map.string());
    return game;
}

Game load_game(const GameOptions& options, const std::shared_ptr<const Source>& map,
               const std::string& map_name) {
    Game game;
    load_into(game, options, map, map_name);
    return game;
}

}  // namespace aurasim

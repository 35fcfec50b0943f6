#include "sim/load/game_loader.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/compile.hpp"
#include "sim/data/map_changes.hpp"
#include "sim/formats/languages.hpp"
#include "sim/load/map_script.hpp"
#include "sim/load/map_world.hpp"
#include "sim/rules/switches.hpp"

namespace aurasim {
namespace {

/// Applies the object changes of a map and of its campaign, and gives the map its name.
void apply_changes(GameData& data, MapFiles& files, DataStack& stack, std::string_view language,
                   Warnings& warnings) {
    if (files.campaign) {
        const TriggerStrings strings = read_strings(*files.campaign, "war3campaign", language);
        apply_map_changes(data, *files.campaign, "war3campaign", stack, strings, warnings);
    }
    const TriggerStrings strings = read_strings(*files.map, "war3map", language);
    apply_map_changes(data, *files.map, "war3map", stack, strings, warnings);
    files.info.name =
        valid_utf8(trim(strip_colour_codes(strings.resolve(files.info.name))), limits::text_bytes);
}

[[noreturn]] void refuse_missing_data_set(const std::string& map_name, const std::string& data_set) {
    throw InputError(
        fmt::format("{0}: the map uses the data set {1}, and the data has neither the folder {1} nor "
                    "_balance/{2}.w3mod. Extract that folder beside Units, or pass --data-set root to go on "
                    "with the top-level tables, whose numbers differ",
                    map_name, data_set, lower(data_set)));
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

}  // namespace

GameLoader::GameLoader(const GameOptions& options)
    : switches_(options.switches),
      seed_(options.seed),
      runs_script_(options.runs_script),
      stack_(options.language, warnings_) {
    read(options, options.map.empty() ? nullptr : open_path(options.map, warnings_), options.map.string());
}

GameLoader::GameLoader(const GameOptions& options, const std::shared_ptr<const Source>& map,
                       const std::string& map_name)
    : switches_(options.switches),
      seed_(options.seed),
      runs_script_(options.runs_script),
      stack_(options.language, warnings_) {
    read(options, map, map_name);
}

void GameLoader::read(const GameOptions& options, const std::shared_ptr<const Source>& map,
                      const std::string& map_name) {
    if (options.rule_set.value_or(map || switches_.retail ? RuleSet::retail : RuleSet::openrealm) ==
        RuleSet::retail)
        turn_on_retail(switches_);
    switches_.stacking = options.stacking.value_or(switches_.stacking);
    if (options.base) stack_.add(options.base);
    for (const std::filesystem::path& path : options.data) stack_.add(path);
    if (map) {
        files_ = find_map(map, map_name, options.chapter, warnings_);
        switches_.players = files_.info.players;
        const std::string data_set = options.uses_root_tables ? "" : files_.info.data_set;
        if (files_.campaign) stack_.add_map(files_.campaign, data_set);
        stack_.add_map(files_.map, data_set);
    } else if (!options.chapter.empty()) {
        throw InputError("--chapter names a map of a campaign; pass the campaign with --map");
    }
    data_ = std::make_shared<GameData>(stack_, warnings_);
    // Reign of Chaos has only one set of tables.
    if (stack_.lacks_data_set() && !data_->has_roc_layout())
        refuse_missing_data_set(map_name, files_.info.data_set);
    if (map) apply_changes(*data_, files_, stack_, options.language, warnings_);
    overrides_.emplace(*data_, stack_, warnings_);
    for (const std::string& assignment : options.overrides) overrides_->apply("--set", assignment);
    warn_of_missing_language(stack_, options.language, warnings_);
}

Game GameLoader::compile() {
    overrides_->check_all_are_read();
    Game game;
    game.rules = std::make_shared<const Ruleset>(compile_definitions(*data_, switches_, warnings_));
    game.data = data_;
    game.seed = seed_;
    game.data_digests = stack_.digests();
    if (files_.map) {
        game.map = read_map_world(*files_.map, files_.info, *game.rules, warnings_);
        game.map->files = files_.map;
        if (runs_script_) run_map_script(*game.map, game, stack_, warnings_);
        std::ranges::copy(game.map->placements_left_out, std::back_inserter(game.map->left_out));
    }
    warn_of_missing_names(*data_, game.rules->definitions(), warnings_);
    game.warnings = std::exchange(warnings_, {});
    return game;
}

}  // namespace aurasim

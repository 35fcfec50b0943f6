#include "sim/load/map_script.hpp"

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/data/game_data.hpp"
#include "sim/formats/table.hpp"
#include "sim/script/budget.hpp"
#include "sim/script/run_script.hpp"

#include <fmt/format.h>

namespace aurasim {
namespace {

script::Spot spot_of(Point at) {
    return {static_cast<float>(to_amount(at.x).to_double()), static_cast<float>(to_amount(at.y).to_double())};
}

/// A protector may leave a stub under one of the names, so the largest file counts.
void read_script(const Source& map, script::ScriptInput& input) {
    for (const std::string path : {"war3map.lua", "scripts/war3map.lua", "war3map.j", "scripts/war3map.j"}) {
        std::optional<SourceFile> file = map.read(path);
        if (!file || trim(file->bytes).size() <= input.script.bytes.size()) continue;
        input.script = std::move(*file);
        input.is_lua = path.ends_with(".lua");
    }
}

/// Returns why the script cannot be run, or an empty string.
std::string read_files(const Source& map, DataStack& stack, script::ScriptInput& input) {
    read_script(map, input);
    if (input.script.bytes.empty()) return "it has no war3map.j or war3map.lua, or that is empty";
    for (const auto& [name, file] : {std::pair("Common.j", &input.common), {"Blizzard.j", &input.blizzard}}) {
        std::optional<DataStack::File> found = stack.read("scripts/" + lower(name));
        if (!found || trim(found->bytes).empty())
            return fmt::format(
                "the data has no Scripts/{}. Extract the game's Scripts folder beside Units, or pass the "
                "folder that holds it with another --data",
                name);
        *file = std::move(*found);
    }
    return {};
}

void sort_placements(const MapWorld& world, const GameData& data, script::ScriptInput& input) {
    for (const Command& command : world.commands) {
        const auto* spawn = std::get_if<command::Spawn>(&command);
        if (std::holds_alternative<command::Blight>(command) || (spawn != nullptr && spawn->scenery))
            input.ground.push_back(command);
        if (spawn == nullptr) continue;
        input.last_id = spawn->unit;
        const script::Placement placed{spawn->unit, spawn->type, spawn->owner, spot_of(spawn->at)};
        if (!spawn->scenery) input.units.push_back(placed);
        if (spawn->scenery && data.has(ObjectKind::destructable, spawn->type))
            input.destructables.push_back(placed);
    }
}

std::map<Rawcode, std::string> read_unit_names(const Game& game, DataStack& stack, Warnings& warnings) {
    std::optional<Table> table;
    if (std::optional<DataStack::File> file = stack.read("units/unitui.slk"))
        table.emplace(std::move(file->name), std::move(file->bytes), warnings);
    std::map<Rawcode, std::string> names;
    for (const UnitType& type : game.rules->definitions().units) {
        const Table::Cell* cell = table ? table->find(type.id, "name") : nullptr;
        names[type.id] = cell != nullptr ? std::string(cell->text) : "custom_" + type.id.bytes();
    }
    return names;
}

void note_unknown_types(const script::ScriptResult& result, MapWorld& world) {
    std::size_t count = 0;
    std::vector<std::string> types;
    for (const auto& [type, units] : result.unknown_types) {
        count += units;
        types.push_back(type.text());
    }
    if (count != 0)
        world.left_out.push_back(fmt::format("{} of the script, of types that the data lacks ({})",
                                             counted(count, "unit"), first_of(types, 5)));
}

}  // namespace

void run_map_script(MapWorld& world, const Game& game, DataStack& stack, Warnings& warnings) {
    script::ScriptInput input;
    script::ScriptResult result;
    try {
        world.script.why_not = read_files(*world.files, stack, input);
        if (!world.script.why_not.empty()) return;
        input.rules = game.rules;
        input.data = game.data.get();
        input.seed = game.seed;
        input.terrain = script::Box::between(spot_of(world.south_west), spot_of(world.north_east));
        input.read_unit_names = [&] { return read_unit_names(game, stack, warnings); };
        sort_placements(world, *game.data, input);
        result = script::run_script(input);
    } catch (const script::LimitPassed& limit) {
        throw InputError(fmt::format("{}: {}. Pass --no-script to start from the editor's placements",
                                     input.script.name, limit.what()));
    } catch (const FileTooLarge& error) {
        throw InputError(
            fmt::format("{}. Pass --no-script to start from the editor's placements", error.what()));
    } catch (const InputError& error) {
        world.script.errors = {world.script.why_not = valid_utf8(error.what())};
        return;
    }
    world.commands = std::move(input.ground);
    world.commands.insert(world.commands.end(), result.commands.begin(), result.commands.end());
    world.units = result.units;
    world.ground_items = std::move(result.ground_items);
    world.placements_left_out.clear();
    note_unknown_types(result, world);
    world.script = {true, {}, std::move(result.errors), std::move(result.skipped)};
}

}  // namespace aurasim

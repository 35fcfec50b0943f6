#pragma once

#include "sim/formats/source.hpp"
#include "sim/script/objects.hpp"
#include "sim/world/commands.hpp"

#include <functional>
#include <map>

namespace aurasim {
class GameData;
}

/// Runs the initialisation of a map's script, and gives the world that it leaves as commands. docs/scripts.md
/// has the rules.
namespace aurasim::script {

/// A unit or a destructable that the editor has placed.
struct Placement {
    UnitId id = 0;
    Rawcode type;
    int owner = 0;
    Spot at;
};

struct ScriptInput {
    std::shared_ptr<const Ruleset> rules;
    const GameData* data = nullptr;
    SourceFile common, blizzard, script;
    bool is_lua = false;
    std::uint64_t seed = 0;

    std::vector<Command> ground;  ///< The map's blight and scenery, which are there before the script runs.
    std::vector<Placement> units, destructables;
    UnitId last_id = 0;  ///< Of the placed units and the scenery.
    Box terrain;
    /// Gives each unit type's `name` in UnitUI.slk. Few scripts need it.
    std::function<std::map<Rawcode, std::string>()> read_unit_names;
};

struct ScriptResult {
    std::vector<Command> commands;  ///< They follow the ground's.
    std::size_t units = 0;          ///< That it made and did not remove.
    std::vector<Rawcode> ground_items;
    std::vector<std::string> errors;
    std::map<std::string, std::uint64_t>
        skipped;  ///< How often each native that does nothing here was called.
    std::map<Rawcode, std::size_t>
        unknown_types;  ///< How often it asked for a unit of a type that the data lacks.
};

/// Throws LimitPassed, or another InputError if a file does not parse.
ScriptResult run_script(const ScriptInput& input);

}  // namespace aurasim::script

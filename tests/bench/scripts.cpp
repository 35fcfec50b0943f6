#include "tests/bench/scripts.hpp"

#include <fmt/format.h>

#include "tests/bench/measure.hpp"
#include "tests/support/data/scripted_map.hpp"

namespace aurasim::bench {
namespace {

/// Shaped as the editor writes a script: many triggers, each made at the start and few of them run then.
std::string script_of(std::size_t bytes) {
    std::string script = "globals\ninteger array scores\nendglobals\n";
    std::string calls;
    for (int n = 0; script.size() + calls.size() < bytes; ++n) {
        script += fmt::format(R"(// Trigger {0}
function Trigger_{0}_Actions takes nothing returns nothing
    local integer round = 0
    loop
        exitwhen round > 3
        set scores[{0}] = scores[{0}] + GetRandomInt(1, 9) * round
        set round = round + 1
    endloop
    if scores[{0}] > 20 and GetUnitX(last_made) < 512.00 then
        call PlayMusic("Sound\\Theme{0}.mp3")
    endif
    call SetUnitState(Make('hfoo', {0}.5), LIFE, 100.00)
endfunction
function Init_Trigger_{0} takes nothing returns nothing
    call TriggerAddAction(CreateTrigger(), function Trigger_{0}_Actions)
endfunction
)",
                              n);
        calls += fmt::format("    call Init_Trigger_{}()\n", n);
        if (n % 4 == 0) calls += fmt::format("    call Trigger_{}_Actions()\n", n);
    }
    return script + "function main takes nothing returns nothing\n" + calls + "endfunction\n";
}

}  // namespace

ScriptCosts measure_scripts(const std::string& game_data) {
    GameOptions options = test::sample_data(test::script_library());
    if (!game_data.empty()) options.data = {game_data};
    const auto map_with = [](std::size_t bytes) {
        test::Files members = test::sample_map(false);
        members["war3map.j"] = script_of(bytes);
        return open_memory("map", members);
    };
    const auto load = [&](const std::shared_ptr<const Source>& map, bool runs_script) {
        options.runs_script = runs_script;
        return seconds_of([&] {
            const MapScript script = load_game(options, map, "map").map.value().script;
            if (script.ran != runs_script || !script.errors.empty())
                throw std::logic_error("the script failed");
        });
    };
    const std::shared_ptr<const Source> small = map_with(1'000'000);
    const std::shared_ptr<const Source> large = map_with(10'000'000);
    Samples without;
    Samples with_small;
    Samples with_large;
    for (int round = 0; round < 9; ++round) {
        without.add(load(small, false));
        with_small.add(load(small, true));
        with_large.add(load(large, true));
    }
    return {{without.median(), with_small.median()}, {with_small.median(), with_large.median()}};
}

}  // namespace aurasim::bench

#include "sim/script/run_script.hpp"

#include "sim/script/jass/compiler.hpp"
#include "sim/script/lua/lua_script.hpp"
#include "sim/script/natives/dispatch.hpp"

namespace aurasim::script {
namespace {

/// Has the stage run its code as JASS.
void speak_jass(Stage& stage, const Program& program, Machine& machine) {
    stage.threads.call_code = [&machine](Value code) {
        const std::uint64_t outer =
            std::exchange(machine.thread_instructions_left, limits::thread_instructions);
        try {
            const Value result = machine.call(code.bits, {});
            machine.thread_instructions_left = outer;
            return result;
        } catch (const ThreadEnd&) {
            machine.thread_instructions_left = outer;
            throw;
        }
    };
    stage.run_function = [&](std::string_view name) {
        stage.threads.run(Value{Value::Kind::code, program.find(name).function});
    };
    stage.watch_variable = [&](std::string_view name) {
        const std::int32_t global = program.find(name).global;
        if (global >= 0)
            machine.watch(global, [&stage](std::int32_t changed, float value) {
                stage.threads.announce_change(changed, value);
            });
        return global;
    };
}

void speak_lua(Stage& stage, LuaScript& lua, Machine& machine) {
    machine.share_globals(lua);
    machine.thread_instructions_left = limits::script_instructions + 1;
    stage.threads.call_code = [&lua](Value code) { return lua.call_code(code); };
    stage.run_function = [&](std::string_view name) {
        stage.threads.run([&] {
            lua.run_function(name);
            return Value();
        });
    };
    stage.watch_variable = [&](std::string_view name) { return stage.strings.add(name).bits; };
}

void note_what_is_left(Stage& stage) {
    stage.result.units =
        static_cast<std::size_t>(std::ranges::count(stage.units, false, &Unit::is_destroyed));
    for (const ItemCopy* item : stage.items) {
        if (!item->is_destroyed && item->carrier == nullptr) stage.result.ground_items.push_back(item->type);
    }
    stage.apply(command::EndScript{});
}

}  // namespace

ScriptResult run_script(const ScriptInput& input) {
    Stage stage(input);
    Program program;
    std::vector<std::int32_t> initialisers;
    for (const SourceFile* file : {&input.common, &input.blizzard, &input.script}) {
        if (file != &input.script || !input.is_lua)
            initialisers.push_back(compile_jass(file->name, file->bytes, program, stage.strings));
    }
    if (!input.is_lua &&
        program.functions[static_cast<std::size_t>(program.find("main").function)].code.empty())
        throw InputError(input.script.name + ": it has no function main");
    if (input.is_lua) declare_natives(program);

    NativeDispatch natives(program, stage);
    Machine machine(program, stage.strings, stage.budget,
                    [&](std::int32_t function, std::span<const Value> arguments) {
                        return natives.call(function, arguments);
                    });
    std::optional<LuaScript> lua;
    input.is_lua ? speak_lua(stage, lua.emplace(program, machine, stage), machine)
                 : speak_jass(stage, program, machine);

    for (const std::int32_t globals : initialisers)
        lua ? stage.threads.run([&] { return machine.call(globals, {}); })
            : stage.threads.run(Value{Value::Kind::code, globals});
    if (lua)
        stage.threads.run([&] {
            lua->run_chunk();
            return Value();
        });
    stage.is_in_config = true;
    stage.run_function("config");
    stage.is_in_config = false;
    stage.run_function("main");
    stage.threads.run_deferred();
    note_what_is_left(stage);
    return std::move(stage.result);
}

}  // namespace aurasim::script

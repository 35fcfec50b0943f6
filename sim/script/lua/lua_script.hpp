#pragma once

#include "sim/script/jass/machine.hpp"
#include "sim/script/lua/sandbox.hpp"
#include "sim/script/stage.hpp"

namespace aurasim::script {

/// A map's Lua script, joined to the natives and to Blizzard.j. Every function and global of those is a
/// global of Lua's.
class LuaScript final : public SharedGlobals {
public:
    /// Throws InputError if the script does not parse.
    LuaScript(const Program& program, Machine& machine, Stage& stage);

    /// These three throw ThreadEnd. The last does nothing if there is no such function.
    void run_chunk();
    Value call_code(Value code);
    void run_function(std::string_view name);

    Value get(std::string_view name, const std::int32_t* cell) override;
    void set(std::string_view name, const std::int32_t* cell, Value value) override;
    Value call(std::string_view name, std::span<const Value> arguments) override;

private:
    static LuaScript& of(lua_State* lua);
    static int call_from_lua(lua_State* lua);
    static int variable_changed(lua_State* lua);
    void publish(lua_State* lua);
    void push(lua_State* lua, Value value) const;
    Value value_at(lua_State* lua, int index);

    const Program& program_;
    Machine& machine_;
    Stage& stage_;
    Sandbox sandbox_;
    std::int32_t next_foreign_ = Value::first_foreign;
};

}  // namespace aurasim::script

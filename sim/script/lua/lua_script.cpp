#include "sim/script/lua/lua_script.hpp"

#include <array>
#include <charconv>

#include "sim/base/encoding.hpp"

namespace aurasim::script {
namespace {

// Their addresses are keys of Lua's registry.
const char script_key = 0;
const char chunk_key = 0;
const char objects_key =
    0;  // A table from a handle's bits to its object, and from a foreign object to its bits.

void push_global(lua_State* lua, std::string_view name) {
    lua_pushglobaltable(lua);
    lua_pushlstring(lua, name.data(), name.size());
    lua_gettable(lua, -2);
    lua_remove(lua, -2);
}

/// The value is on top of the stack.
void store_global(lua_State* lua, std::string_view name) {
    lua_pushglobaltable(lua);
    lua_pushlstring(lua, name.data(), name.size());
    lua_rotate(lua, -3, -1);
    lua_settable(lua, -3);
    lua_pop(lua, 1);
}

/// The double with the same shortest digits, so that a real that was set to 0.1 still equals 0.1.
double widened(float real) {
    std::array<char, 32> digits{};
    double wide = real;
    std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), real).ptr,
                    wide);
    return wide;
}

}  // namespace

LuaScript::LuaScript(const Program& program, Machine& machine, Stage& stage)
    : program_(program), machine_(machine), stage_(stage), sandbox_(stage.budget) {
    const std::string_view text = without_byte_order_mark(stage.input.script.bytes);
    try {
        sandbox_.protect([&](lua_State* lua) {
            lua_pushlightuserdata(lua, this);
            lua_rawsetp(lua, LUA_REGISTRYINDEX, &script_key);
            lua_newtable(lua);
            lua_rawsetp(lua, LUA_REGISTRYINDEX, &objects_key);
            publish(lua);
            if (!sandbox_.compile(lua, text, "@war3map.lua")) lua_error(lua);
            lua_rawsetp(lua, LUA_REGISTRYINDEX, &chunk_key);
        });
    } catch (const ThreadEnd& end) {
        throw InputError(end.error);
    }
}

void LuaScript::publish(lua_State* lua) {
    for (std::size_t number = 1; number < program_.functions.size(); ++number) {
        const std::string_view name = program_.functions[number].name;
        if (name.find(' ') != std::string_view::npos) continue;  // It sets a file's globals.
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
        lua_pushcclosure(lua, call_from_lua, 1);
        store_global(lua, name);
    }
    Sandbox::prepare_libraries(lua, variable_changed);
    for (const Global& global : program_.globals) {
        if (!global.is_array) continue;
        push_global(lua, "__jarray");
        global.kind == Value::Kind::string ? static_cast<void>(lua_pushliteral(lua, ""))
                                           : push(lua, {global.kind});
        lua_call(lua, 1, 1);
        store_global(lua, global.name);
    }
}

LuaScript& LuaScript::of(lua_State* lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &script_key);
    auto* script = static_cast<LuaScript*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    return *script;
}

void LuaScript::push(lua_State* lua, Value value) const {
    using enum Value::Kind;
    if (value.kind == integer) return lua_pushinteger(lua, value.bits);
    if (value.kind == real) return lua_pushnumber(lua, widened(value.real()));
    if (value.kind == boolean) return lua_pushboolean(lua, value.bits);
    if (value.bits == 0 && value.kind != constant) return lua_pushnil(lua);
    if (value.kind == string)
        return static_cast<void>(
            lua_pushlstring(lua, stage_.strings[value].data(), stage_.strings[value].size()));
    if (value.kind == code && value.bits < Value::first_foreign) {
        const auto number = static_cast<std::size_t>(value.bits);
        return push_global(lua, number < program_.functions.size() ? program_.functions[number].name : "");
    }
    // A constant may have any bits, so its key lies apart from those of handles.
    const lua_Integer key = value.bits + (value.kind == constant ? lua_Integer{1} << 40 : 0);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects_key);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        std::construct_at(static_cast<Value*>(lua_newuserdata(lua, sizeof(Value))), value);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

Value LuaScript::value_at(lua_State* lua, int index) {
    Value value;
    switch (lua_type(lua, index)) {
        case LUA_TNIL: return value;
        case LUA_TBOOLEAN: return Value::of(lua_toboolean(lua, index) != 0);
        case LUA_TUSERDATA: return *static_cast<const Value*>(lua_touserdata(lua, index));
        case LUA_TNUMBER: {
            // A whole float, such as an id that was divided out, may have more digits than a real can hold.
            int is_whole = 0;
            const lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
            const bool is_integer = lua_isinteger(lua, index) != 0 ||
                                    (is_whole != 0 && std::abs(lua_tonumber(lua, index)) > 0x1p24 &&
                                     whole == static_cast<std::int32_t>(whole));
            return is_integer
                       ? Value::of(static_cast<std::int32_t>(whole))
                       : Value::of(static_cast<float>(std::clamp(lua_tonumber(lua, index), -3e38, 3e38)));
        }
        case LUA_TSTRING:
            sandbox_.guard(lua, [&] {
                value = stage_.strings.add({lua_tostring(lua, index), lua_rawlen(lua, index)});
            });
            return value;
        default: break;
    }
    // A function or a table. Blizzard.j can pass it on, and give it back.
    index = lua_absindex(lua, index);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &objects_key);
    lua_pushvalue(lua, index);
    const bool is_new = lua_rawget(lua, -2) == LUA_TNIL;
    value = {lua_isfunction(lua, index) ? Value::Kind::code : Value::Kind::handle,
             is_new ? next_foreign_++ : static_cast<std::int32_t>(lua_tointeger(lua, -1))};
    lua_pop(lua, 1);
    if (is_new) {
        lua_pushvalue(lua, index);
        lua_rawseti(lua, -2, value.bits);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, value.bits);
        lua_rawset(lua, -3);
    }
    lua_pop(lua, 1);
    return value;
}

int LuaScript::call_from_lua(lua_State* lua) {
    LuaScript& self = of(lua);
    std::array<Value, 32> arguments;
    const std::size_t count = std::min(static_cast<std::size_t>(lua_gettop(lua)), arguments.size());
    for (std::size_t index = 0; index < count; ++index)
        arguments.at(index) = self.value_at(lua, static_cast<int>(index) + 1);
    const auto function = static_cast<std::int32_t>(lua_tointeger(lua, lua_upvalueindex(1)));
    Value result;
    self.sandbox_.guard(lua,
                        [&] { result = self.machine_.call(function, std::span(arguments).first(count)); });
    if (self.program_.functions[static_cast<std::size_t>(function)].returns == Value::Kind::unset) return 0;
    self.push(lua, result);
    return 1;
}

int LuaScript::variable_changed(lua_State* lua) {
    LuaScript& self = of(lua);
    const Value name = self.value_at(lua, 1);
    const float value = self.value_at(lua, 2).real();
    self.sandbox_.guard(lua, [&] { self.stage_.threads.announce_change(name.bits, value); });
    return 0;
}

void LuaScript::run_chunk() {
    sandbox_.protect([&](lua_State* lua) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &chunk_key);
        sandbox_.call_as_thread(lua);
    });
}

Value LuaScript::call_code(Value code) {
    Value result;
    sandbox_.protect([&](lua_State* lua) {
        push(lua, code);
        sandbox_.call_as_thread(lua);
        result = Value::of(lua_toboolean(lua, -1) != 0);
    });
    return result;
}

void LuaScript::run_function(std::string_view name) {
    sandbox_.protect([&](lua_State* lua) {
        push_global(lua, name);
        if (!lua_isnil(lua, -1)) sandbox_.call_as_thread(lua);
    });
}

Value LuaScript::get(std::string_view name, const std::int32_t* cell) {
    Value value;
    sandbox_.protect([&](lua_State* lua) {
        push_global(lua, name);
        if (cell != nullptr) lua_geti(lua, -1, *cell);
        value = value_at(lua, -1);
    });
    return value;
}

void LuaScript::set(std::string_view name, const std::int32_t* cell, Value value) {
    sandbox_.protect([&](lua_State* lua) {
        if (cell != nullptr) push_global(lua, name);
        push(lua, value);
        cell != nullptr ? lua_seti(lua, -2, *cell) : store_global(lua, name);
    });
}

Value LuaScript::call(std::string_view name, std::span<const Value> arguments) {
    constexpr std::uint64_t cost_of_crossing = 20;
    stage_.budget.spend(cost_of_crossing);
    Value result;
    sandbox_.protect([&](lua_State* lua) {
        luaL_checkstack(lua, static_cast<int>(arguments.size()) + LUA_MINSTACK, nullptr);
        push_global(lua, name);
        for (const Value argument : arguments) push(lua, argument);
        lua_call(lua, static_cast<int>(arguments.size()), 1);
        result = value_at(lua, -1);
    });
    return result;
}

}  // namespace aurasim::script

#include "sim/script/lua/helpers.hpp"

#include "sim/script/lua/pattern_cost.hpp"
#include "sim/script/lua/sandbox.hpp"
#include "sim/script/value.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>

namespace aurasim::script {
namespace {

void spend(lua_State* lua, double instructions) {
    Sandbox& sandbox = Sandbox::of(lua);
    sandbox.guard(lua, [&] {
        sandbox.budget().spend(instructions > 0 ? static_cast<std::uint64_t>(std::min(instructions, 1e18))
                                                : 0);
    });
}

std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    return {text, size};
}

/// What orders the keys of a table: the sort of key, and then its number, its text or its age.
struct KeyOrder {
    int sort = 0;
    double number = 0;
    std::string_view text{};
    std::uint64_t age = 0;
    lua_Integer place = 0;  ///< In the list of keys as they were found.

    bool operator<(const KeyOrder& other) const {
        return std::tie(sort, number, text, age) < std::tie(other.sort, other.number, other.text, other.age);
    }
};

KeyOrder order_of(lua_State* lua, int index) {
    switch (lua_type(lua, index)) {
        case LUA_TNUMBER:
            return {0, lua_tonumber(lua, index), {}, static_cast<std::uint64_t>(lua_tointeger(lua, index))};
        case LUA_TSTRING: return {1, 0, text_at(lua, index)};
        case LUA_TBOOLEAN: return {2, static_cast<double>(lua_toboolean(lua, index))};
        case LUA_TUSERDATA:
            return {3, static_cast<double>(static_cast<const Value*>(lua_touserdata(lua, index))->bits)};
        default: return {4, 0, {}, Sandbox::age_of(lua, index)};
    }
}

int first_key(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_pushnil(lua);  // The best so far.
    double count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; ++count) {
        lua_pop(lua, 1);
        if (count == 0 || order_of(lua, 3) < order_of(lua, 2)) lua_copy(lua, 3, 2);
    }
    spend(lua, 4 * count + Sandbox::of(lua).worst_cost_of_a_walk());
    return 1;
}

/// The keys of a table in order, with the second argument among them even if the table has lost it.
int sorted_keys(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_newtable(lua);
    lua_Integer count = 0;
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, 3, ++count);
    for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
        lua_copy(lua, -2, -1);
        lua_rawequal(lua, -1, 2) != 0 ? lua_pop(lua, 1) : lua_rawseti(lua, 3, ++count);
    }
    spend(lua, 20 * static_cast<double>(count) + Sandbox::of(lua).worst_cost_of_a_walk());
    // Lua owns this memory, so an error cannot leak it.
    const std::span orders(
        static_cast<KeyOrder*>(lua_newuserdata(lua, sizeof(KeyOrder) * static_cast<std::size_t>(count))),
        static_cast<std::size_t>(count));
    lua_Integer place = 0;
    for (KeyOrder& order : orders) {
        lua_rawgeti(lua, 3, ++place);
        std::construct_at(&order, order_of(lua, lua_gettop(lua)))->place = place;
        lua_pop(lua, 1);
    }
    std::sort(orders.begin(), orders.end());
    lua_createtable(lua, static_cast<int>(count), 0);
    place = 0;
    for (const KeyOrder& order : orders) {
        lua_rawgeti(lua, 3, order.place);
        lua_rawseti(lua, -2, ++place);
    }
    return 1;
}

/// Its arguments are those of PatternSearch, with the start as Lua counts it.
int search_cost(lua_State* lua) {
    PatternSearch search{text_at(lua, 1), text_at(lua, 2), 0, lua_toboolean(lua, 4) != 0,
                         lua_toboolean(lua, 5) != 0};
    const lua_Integer start = lua_tointeger(lua, 3);
    search.start = static_cast<std::size_t>(
        std::max<lua_Integer>(start < 0 ? std::ssize(search.subject) + start : start - 1, 0));
    std::uint64_t steps = 0;
    Sandbox::of(lua).guard(lua, [&] { steps = cost_of_search(search, limits::script_instructions + 1); });
    lua_pushnumber(lua, static_cast<double>(steps));
    return 1;
}

/// As Lua's `load`, with the text, the name and perhaps an environment.
int compile(lua_State* lua) {
    const bool has_environment = lua_gettop(lua) > 2;
    luaL_checkstring(lua, 1);
    if (!Sandbox::of(lua).compile(lua, text_at(lua, 1), luaL_checkstring(lua, 2))) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (!has_environment) return 1;
    lua_pushvalue(lua, 3);
    if (lua_setupvalue(lua, -2, 1) == nullptr) lua_pop(lua, 1);
    return 1;
}

/// Gives its second argument, cut to 32 bits if that is an integer.
template <class Narrow>
int narrowed(lua_State* lua) {
    if (lua_isinteger(lua, 2) != 0) lua_pushinteger(lua, static_cast<Narrow>(lua_tointeger(lua, 2)));
    return 1;
}

}  // namespace

void push_helpers(lua_State* lua) {
    static constexpr auto helpers = std::to_array<luaL_Reg>({
        {"spend",
         [](lua_State* state) {
             spend(state, lua_tonumber(state, 1));
             return 0;
         }},
        {"stopping",
         [](lua_State* state) {
             lua_pushboolean(state, Sandbox::of(state).is_stopping() ? 1 : 0);
             return 1;
         }},
        {"metatable_of", [](lua_State* state) { return lua_getmetatable(state, 1); }},
        {"first_key", first_key},
        {"sorted_keys", sorted_keys},
        {"cost_of_search", search_cost},
        {"compile", compile},
        {nullptr, nullptr},
    });
    lua_newtable(lua);
    luaL_setfuncs(lua, helpers.data(), 0);
}

void give_booleans_their_metamethods(lua_State* lua) {
    static constexpr auto methods = std::to_array<luaL_Reg>(
        {{"__pow", narrowed<std::int32_t>}, {"__mod", narrowed<std::uint32_t>}, {nullptr, nullptr}});
    lua_pushboolean(lua, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods.data(), 0);
    lua_pushboolean(lua, 0);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

}  // namespace aurasim::script

#pragma once

#include <lua.hpp>

namespace aurasim::script {

/// Pushes a table of the C functions that prelude.hpp is built on.
void push_helpers(lua_State* lua);

/// The two that narrow_integers() relies on.
void give_booleans_their_metamethods(lua_State* lua);

}  // namespace aurasim::script

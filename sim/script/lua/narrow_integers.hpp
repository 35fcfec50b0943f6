#pragma once

#include <string>
#include <string_view>

namespace aurasim::script {

/// Makes a compiled chunk of Lua 5.3 compute with 32-bit integers, as the game's Lua does.
///
/// Systems ship Lua with 64-bit integers. So after each instruction that can leave 32 bits, this adds one
/// that computes `false ^ result`, and before each shift to the right one that computes `false % operand`.
/// The host gives booleans those two metamethods: the first wraps an integer, and the second takes its low 32
/// bits.
///
/// `chunk` must come from lua_dump() in this process, with its debug information.
std::string narrow_integers(std::string_view chunk);

}  // namespace aurasim::script

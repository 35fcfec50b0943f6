#pragma once

#include "sim/script/jass/program.hpp"
#include "sim/script/strings.hpp"

namespace aurasim::script {

/// Adds one file to a program, and returns the number of a function that gives its globals their first
/// values. `file` and `text` must outlive the program. Throws InputError if the text does not parse.
///
/// It checks no types, since real maps rely on the game not checking them all.
std::int32_t compile_jass(std::string_view file, std::string_view text, Program& program, Strings& strings);

}  // namespace aurasim::script

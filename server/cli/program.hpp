#pragma once

#include <string>
#include <vector>

namespace aurasim {

/// Runs the whole program, and returns its exit status. `arguments` are without the program's name.
int run_program(std::vector<std::string> arguments);

}  // namespace aurasim

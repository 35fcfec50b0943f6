#pragma once

#include <string>
#include <vector>

namespace aurasim {

/// The whole program: gives its exit status. `arguments` are without the program's name.
int run_program(std::vector<std::string> arguments);

}  // namespace aurasim

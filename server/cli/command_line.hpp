#pragma once

#include <functional>

#include "server/cli/subcommands.hpp"

namespace aurasim {

/// What the arguments ask for, ready to run. Throws InputError for wrong usage.
std::function<Exit()> parse_command_line(std::vector<std::string> arguments);

}  // namespace aurasim

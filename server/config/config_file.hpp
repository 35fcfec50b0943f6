#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace aurasim {

/// Sets each flag that a TOML file names as a key, unless the command line has set it. Paths in the file are
/// relative to its folder. Throws InputError, naming the file and the line.
void apply_config_file(CLI::App& command, const std::string& path);

}  // namespace aurasim

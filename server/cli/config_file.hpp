#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace aurasim {

/// Gives a TOML file's `key = value` lines to the flags of those names, unless the command line has set them.
/// Paths in it are relative to its own folder. Throws InputError, naming file and line.
void apply_config_file(CLI::App& command, const std::string& path);

}  // namespace aurasim

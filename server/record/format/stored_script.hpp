#pragma once

#include "server/record/disk/storage.hpp"
#include "server/wire/scenario/scenario.hpp"

namespace aurasim {

/// A script in the form that a journal keeps. With it, a resumed match goes on with the lines that it began
/// with, whatever scenario and map the server is given later.
struct StoredScript {
    explicit StoredScript(const Scenario& script);

    std::uint64_t digest;  ///< Equal for scripts that play the same, whatever their names and comments.
    std::string file;      ///< Empty for a script with no lines, which needs no file.
};

/// Throws InputError.
Scenario load_script(std::shared_ptr<const File> file);

}  // namespace aurasim

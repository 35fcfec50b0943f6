#pragma once

#include "tests/bench/clients.hpp"

namespace aurasim::bench {

struct ScriptCosts {
    Compared megabyte;  ///< Loading a map without its script, and with it.
    Compared tenfold;   ///< Loading with that script, and with one of ten times the size.
};

/// On `game_data`, or on the demo data if that is empty.
ScriptCosts measure_scripts(const std::string& game_data);

}  // namespace aurasim::bench

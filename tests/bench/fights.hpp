#pragma once

#include "tests/bench/clients.hpp"

namespace aurasim::bench {

struct FightCosts {
    Compared trial;    ///< Its ticks in the library, and as `fight` plays it.
    Compared threads;  ///< Many trials on one thread, and on two.
};

/// For 12 units against 12, on the demo data.
FightCosts measure_fights();

}  // namespace aurasim::bench

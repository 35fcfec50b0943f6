#pragma once

#include "tests/bench/clients.hpp"

namespace aurasim::bench {

struct HostCosts {
    Compared rollback;  ///< A frame with copies of a World, and through the C library.
    std::size_t events_after_restore = 0;
    Compared worlds;   ///< A step of many worlds in the library, and from Python.
    Compared threads;  ///< That step from Python on one thread, and on two.
};

/// The rollback is on `game_data`, or on the demo data if that is empty.
HostCosts measure_hosts(const std::string& game_data);

}  // namespace aurasim::bench

#pragma once

#include <cstddef>

namespace aurasim::load {

/// Has `count` observers and players make their costliest requests of a match of 100,000 units, while a
/// newcomer keeps joining. Prints the figures. False if a tick was late, a newcomer waited half a second, or
/// the server's memory passed what docs/operating.md plans for.
bool run_hostile(int duration_s, std::size_t count);

}  // namespace aurasim::load

#pragma once

#include "sim/rules/definitions.hpp"

namespace aurasim {

/// Definitions also come from files and from other programs. This throws InputError if they contradict
/// themselves or are past a limit.
void check_definitions(const Definitions& definitions);

}  // namespace aurasim

#pragma once

#include "server/cli/fight/armies.hpp"
#include "server/wire/scenario/scenario.hpp"

#include <array>

namespace aurasim {

/// A scenario in which players 0 and 1 have these armies. They face each other in mirrored ranks, with those
/// of the shortest range in front, and attack towards the middle. Each autocast is on. Throws InputError.
Scenario line_up(const std::shared_ptr<const Ruleset>& rules, const std::array<Army, 2>& armies);

}  // namespace aurasim

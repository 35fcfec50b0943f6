#pragma once

#include "aurasim/v1/command.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/world.hpp"

/// The `expect` query, which makes a scenario a test.
namespace aurasim {

/// Returns why the query is rejected, or an empty string. One that could never fail is rejected.
std::string validate(const pb::Expect& expect, const Ruleset& rules);

/// Returns what was wanted and found, with the reasons that `explain` gives; empty if it holds. The unit must
/// exist, and be allied to the viewer.
std::string check_expectation(const World& world, const pb::Expect& expect, Viewer viewer);

}  // namespace aurasim

#pragma once

#include "server/wire/scenario/scenario.hpp"

namespace aurasim {

/// A map's units and scenery take the first ids. If a scenario spawned a unit under one of those, the spawn
/// would be rejected, and the later lines for that id would act on the map's unit. This throws InputError for
/// such a scenario, unless it removes the map's unit first. Call it once the map's commands are prepended.
void check_spawns_avoid_map_ids(const Scenario& scenario);

}  // namespace aurasim

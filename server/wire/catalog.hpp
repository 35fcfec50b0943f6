#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/rules/ruleset.hpp"

namespace aurasim {

/// The answer to a `catalog` query: the names of all that the rules define, with each aura's Area and mask.
pb::Catalog catalog_of(const Ruleset& rules);

}  // namespace aurasim

#pragma once

#include "aurasim/v1/event.pb.h"
#include "server/wire/pb.hpp"
#include "sim/world/events.hpp"

namespace aurasim {

inline double in_game_units(std::int32_t coordinate) {
    return coordinate / static_cast<double>(game_unit);
}

void to_proto(const UnitSummary& unit, pb::UnitSpawn& message);
void to_proto(const Ruleset& rules, const UnitBuff& buff, pb::BuffAdd& message);
void to_proto(const Ruleset& rules, const UnitEffect& effect, pb::EffectSpawn& message);

/// Sets all of `message` but its tick.
void to_proto(const Ruleset& rules, const Event& happened, pb::Event& message);

std::string hash_text(std::uint64_t hash);

}  // namespace aurasim

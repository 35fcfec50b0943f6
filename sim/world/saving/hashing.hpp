#pragma once

#include "sim/world/state/world_state.hpp"

/// The hashes that recordings and journals are checked by.
///
/// They cover current values and rawcodes, never slots or indexes, so a change of storage changes no hash.
/// Released files hold them, so a world that a release could play must keep its hashes. Otherwise
/// logic_revision must be raised.
namespace aurasim {

void add_to_digest(Digest& digest, const Command& command);
std::uint64_t hash_tick(const WorldState& state);
std::uint64_t hash_state(const WorldState& state);

}  // namespace aurasim

#pragma once

#include "sim/world/systems/core.hpp"

/// Hashes cover settled values and rawcodes, never slots or indexes, so a faster layout changes none.
/// Any change to what they cover must raise logic_revision.
namespace aurasim {

void add_to_digest(Digest& digest, const Command& command);
std::uint64_t hash_tick(const Core& core);
std::uint64_t hash_state(const Core& core);

}  // namespace aurasim

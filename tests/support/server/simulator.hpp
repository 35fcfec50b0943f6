#pragma once

#include <cstdint>

namespace aurasim::test {

/// What a simulation came across, so that a test can see that it was not idle.
struct Encounters {
    std::size_t comparisons = 0;
    std::size_t acknowledged = 0;
    std::size_t refused = 0;
    std::size_t crashes = 0;
    std::size_t crashes_in_a_restore = 0;
    std::size_t resyncs = 0;
    std::size_t resumes = 0;
    std::size_t forbidden = 0;
    std::size_t match_changes = 0;
    std::size_t recordings = 0;
};

/// Drives the real lobby, match, session and journal over a fake clock, network and disk, with stalls, split
/// reads, disconnects, a full disk and power cuts. Its clients have every role and encoding, and make costly
/// requests. Throws std::logic_error when an invariant breaks:
///
/// - every request is answered once, in order;
/// - a client's snapshot and frames give exactly the server's units, buffs and effects;
/// - queued output stays bounded, and so do the journal's files;
/// - after a crash every acknowledged command is there, no refused one is, and each tick that is played
///   again has the hash that it had;
/// - so is every acknowledged creation, pause, restore and close of a match;
/// - the recordings beside the journal leave out no tick, and together hold every acknowledged command, also
///   those from before a restore.
void simulate_server(std::uint64_t seed, Encounters& seen);

}  // namespace aurasim::test

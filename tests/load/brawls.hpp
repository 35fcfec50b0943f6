#pragma once

namespace aurasim::load {

/// Matches that try to take the whole server, beside a quiet one.
///
/// In three matches a player casts area spells on 8,000 footmen and summons wards, as fast as the server lets
/// it. An admin forks those matches over and over. In five more, 5,000 flames burn each other, so those
/// cannot keep up.
///
/// It prints the figures. False if the quiet match had a late tick, the server was ever unhealthy, or a match
/// of flames was not paused.
bool run_brawls(int duration_s);

}  // namespace aurasim::load

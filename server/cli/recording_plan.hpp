#pragma once

#include "server/match/match_factory.hpp"

namespace aurasim {

/// Where `serve --record PATH` writes; nowhere if `path` is empty. The others are the server's folders, and
/// may be empty.
///
/// A resumed match must not overwrite its earlier recordings, so it goes on in PATH.1, PATH.2 and so on.
/// Throws InputError.
MatchFactory::Recording plan_recording(const std::string& path, const std::string& journal,
                                       const std::string& saves);

}  // namespace aurasim

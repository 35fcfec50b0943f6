#pragma once

#include "server/cli/inputs.hpp"
#include "server/record/disk/storage.hpp"

/// A journal remembers the inputs that its default match began with, in the file `journal.origin`. That file
/// holds digests of the inputs themselves, and not of the rules that they compile to. So the same inputs
/// still match after an upgrade, or after they have been moved.
namespace aurasim {

/// Opens the folder that --journal names. If it holds a match that began with other inputs, this throws
/// InputError, unless --resume or --fresh says what to do. --fresh moves all that the folder holds into a new
/// folder within it.
std::shared_ptr<Folder> open_journal(const CommonOptions& common, const ServeOptions& options,
                                     const Start& start);

}  // namespace aurasim

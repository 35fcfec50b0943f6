#pragma once

#include <filesystem>
#include <memory>

#include "sim/formats/source.hpp"

namespace aurasim {

/// An MPQ archive or a map. Members are opened by name and never enumerated, since protected maps forge
/// their list. Throws InputError.
std::unique_ptr<Source> open_archive(const std::filesystem::path& path);

}  // namespace aurasim

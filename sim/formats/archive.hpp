#pragma once

#include "sim/base/error.hpp"
#include "sim/formats/source.hpp"

namespace aurasim {

/// An MPQ archive or a map. Both functions throw InputError. Oddities that protectors and other tools also
/// cause go to `warnings`, which must outlive the source.
std::unique_ptr<Source> open_archive(const std::filesystem::path& path, Warnings& warnings);
std::unique_ptr<Source> open_archive(SourceFile file, Warnings& warnings);

}  // namespace aurasim

#pragma once

#include <filesystem>
#include <fstream>
#include <istream>
#include <string>

namespace aurasim {

/// Throws InputError if it cannot be opened.
std::ifstream open_file(const std::filesystem::path& path);

/// All of a file. Throws InputError if it cannot be read or is larger than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The same for a stream, which `name` stands for in messages.
std::string read_stream(std::istream& stream, const std::string& name, std::size_t max_bytes);

/// Throws InputError for a path at which a read could wait for ever.
void check_is_no_pipe_or_device(const std::filesystem::path& path);

}  // namespace aurasim

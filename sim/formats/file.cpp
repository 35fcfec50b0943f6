#include "sim/formats/file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "sim/base/error.hpp"

namespace aurasim {
namespace {

[[noreturn]] void refuse_size(const std::string& name, std::size_t max_bytes) {
    throw FileTooLarge(fmt::format("{}: larger than {} MiB, the limit for this kind of file", name,
                                   max_bytes / limits::mebibyte));
}

}  // namespace

std::string read_stream(std::istream& stream, const std::string& name, std::size_t max_bytes) {
    std::string bytes;
    std::array<char, 64 * limits::kibibyte> chunk;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    while (stream.read(chunk.data(), chunk.size()) || stream.gcount() > 0) {
        bytes.append(chunk.data(), static_cast<std::size_t>(stream.gcount()));
        if (bytes.size() > max_bytes) refuse_size(name, max_bytes);
    }
    if (stream.bad()) throw InputError(fmt::format("{}: reading failed after {} bytes", name, bytes.size()));
    return bytes;
}

std::ifstream open_file(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw InputError(
            fmt::format("{}: {}; check the path", path.string(), std::generic_category().message(errno)));
    }
    return stream;
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        throw InputError(fmt::format("{}: this is a folder; give the path of a file", path.string()));
    }
    if (const auto size = std::filesystem::file_size(path, error); !error && size > max_bytes) {
        refuse_size(path.string(), max_bytes);
    }
    std::ifstream stream = open_file(path);
    return read_stream(stream, path.string(), max_bytes);
}

void check_is_no_pipe_or_device(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_other(path, ignored)) return;
    throw InputError(fmt::format(
        "{}: this is a pipe, a socket or a device; put an ordinary file in its place", path.string()));
}

}  // namespace aurasim

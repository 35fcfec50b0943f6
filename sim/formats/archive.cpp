#include "sim/formats/archive.hpp"

#include <StormLib.h>
#include <fmt/format.h>

#include <algorithm>

#include "sim/base/encoding.hpp"
#include "sim/base/error.hpp"
#include "sim/formats/file.hpp"

namespace aurasim {
namespace {

using ArchiveHandle = std::unique_ptr<void, decltype(&SFileCloseArchive)>;
using MemberHandle = std::unique_ptr<void, decltype(&SFileCloseFile)>;

/// The profiles that the game itself loads.
std::vector<std::string> known_profile_names() {
    std::vector<std::string> names;
    for (const char* suffix : {"func", "strings"}) {
        for (const char* race : {"human", "orc", "undead", "nightelf", "neutral", "campaign"}) {
            for (const char* kind : {"unit", "ability", "upgrade"}) {
                names.push_back(fmt::format("{}{}{}.txt", race, kind, suffix));
            }
        }
        for (const char* kind : {"commonability", "itemability", "item"}) {
            names.push_back(fmt::format("{}{}.txt", kind, suffix));
        }
    }
    for (const char* kind : {"unit", "unitweapons", "ability", "item", "destructable", "upgrade"}) {
        names.push_back(fmt::format("{}skin.txt", kind));
        names.push_back(fmt::format("{}skinstrings.txt", kind));
    }
    return names;
}

std::string member_name(std::string path) {
    std::ranges::replace(path, '/', '\\');
    return path;
}

ArchiveHandle open_handle(const std::filesystem::path& path) {
    constexpr DWORD flags =
        MPQ_OPEN_READ_ONLY | MPQ_OPEN_FORCE_MPQ_V1 | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) throw InputError(fmt::format("{}: {}; check the path", path.string(), error.message()));

    // An absolute path, because StormLib reads a leading "flat-file:" or "http:" as a kind of stream.
    HANDLE handle = nullptr;
    if (SFileOpenArchive(std::filesystem::absolute(path).c_str(), 0, flags, &handle)) {
        return {handle, SFileCloseArchive};
    }

    const std::string signature = read_signature(path);
    if (signature.starts_with("HM3W") || signature.starts_with("MPQ")) {
        throw InputError(
            fmt::format("{}: the archive is cut short or corrupt: its header and tables cannot be read from "
                        "its {} bytes. Get a fresh copy",
                        path.string(), size));
    }
    const std::string_view kind = recognise_binary(signature);
    throw InputError(fmt::format("{}: not a map or an MPQ archive: {}{}", path.string(),
                                 kind.empty() ? "no MPQ header at any offset" : "it is ", kind));
}

class ArchiveSource final : public Source {
public:
    explicit ArchiveSource(const std::filesystem::path& path)
        : name_(path.string()), archive_(open_handle(path)) {}

    [[nodiscard]] std::optional<SourceFile> read(const std::string& path) const override {
        const std::string member = member_name(path);
        SourceFile file{fmt::format("{}:{}", name_, member), {}};
        HANDLE handle = nullptr;
        if (!SFileOpenFileEx(archive_.get(), member.c_str(), SFILE_OPEN_FROM_MPQ, &handle)) {
            if (GetLastError() == ERROR_FILE_NOT_FOUND) return std::nullopt;
            throw InputError(
                fmt::format("{}: the member's entry is corrupt (StormLib error {}). Get a fresh copy",
                            file.name, GetLastError()));
        }
        const MemberHandle closer(handle, SFileCloseFile);
        const DWORD size = SFileGetFileSize(handle, nullptr);
        if (size > limits::data_file_bytes) {
            throw InputError(fmt::format("{}: claims {} bytes, more than the limit of {} MiB", file.name,
                                         size, limits::data_file_bytes / limits::mebibyte));
        }
        file.bytes.resize(size);
        DWORD got = 0;
        if (size != 0 && (!SFileReadFile(handle, file.bytes.data(), size, &got, nullptr) || got != size)) {
            throw InputError(fmt::format("{}: cut short or corrupt after offset {} of {}. Get a fresh copy",
                                         file.name, got, size));
        }
        return file;
    }

    [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
        std::vector<std::string> names = known_profile_names();
        std::erase_if(names, [&](const std::string& name) {
            return !SFileHasFile(archive_.get(), member_name(folder + '/' + name).c_str());
        });
        return names;
    }

private:
    std::string name_;
    ArchiveHandle archive_;
};

}  // namespace

std::unique_ptr<Source> open_archive(const std::filesystem::path& path) {
    return std::make_unique<ArchiveSource>(path);
}

}  // namespace aurasim

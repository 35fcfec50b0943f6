#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sim/load/game.hpp"

namespace aurasim::test {

using Files = std::map<std::string, std::string>;

std::string program_path();
std::string source_path(const std::string& relative);

/// In the folder of real game files, which lies beside the checkout and may be missing.
std::string shared_path(const std::string& relative);

/// A number from the environment, for longer runs on request.
std::uint64_t setting(const char* name, std::uint64_t otherwise);

std::string contents(const std::string& path);

/// How StormLib writes an archive. The flags and the method are its own constants.
struct Packing {
    std::uint32_t flags = 0x200;  ///< Compressed.
    std::uint32_t method = 0x02;  ///< zlib.
    bool has_crcs = true;
    bool has_listfile = true;
};

/// A folder that goes with this object. Its name has a space and a non-ASCII letter, as users' do.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }

    // NOLINTBEGIN(modernize-use-nodiscard): each gives the path, for those who want it.
    std::string write(const std::string& name, std::string_view bytes) const;
    std::string write_all(const std::string& folder, const Files& files) const;
    std::string write_archive(const std::string& name, const Files& members, Packing packing = {}) const;
    // NOLINTEND(modernize-use-nodiscard)

private:
    std::filesystem::path path_;
};

/// The bytes of an MPQ archive.
std::string archive_of(const Files& members, Packing packing = {});

/// A table from rows of cells between `|`, the first of them the header.
std::string slk(const std::vector<std::string>& rows);

/// With a byte order mark and CRLF, as Windows saves "Unicode" text. For ASCII.
std::string as_utf16(std::string_view text);

/// The demo data, with `replaced` files on top.
Game demo_game(const std::vector<std::string>& overrides = {}, const Files& replaced = {},
               Switches switches = {});

}  // namespace aurasim::test

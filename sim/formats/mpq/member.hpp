#pragma once

#include "sim/formats/mpq/tables.hpp"

namespace aurasim::mpq {

/// The bytes of one member.
struct Member {
    std::string bytes;
    bool looks_damaged = false;         ///< A sector is stored larger than its content.
    bool has_unchecked_sector = false;  ///< A sector has no checksum: only zlib and bzip2 give it one.
    bool fails_its_crc = false;
};

/// Decrypts and decompresses a member. Its name is needed for the key. `crc` is 0 if the archive has none for
/// it. Throws InputError, with the cause alone.
Member read_member(const ArchiveBytes& bytes, const Tables& tables, const Block& block, std::string_view name,
                   std::uint32_t crc);

}  // namespace aurasim::mpq

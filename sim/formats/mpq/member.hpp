#pragma once

#include "sim/formats/mpq/tables.hpp"

namespace aurasim::mpq {

/// The bytes of one member.
struct Member {
    std::string bytes;
    bool looks_damaged =
        false;  ///< The game would use these bytes, but a sector fails its own checksum or size.
    bool fails_its_crc = false;
};

/// Decrypts and decompresses a member. Its name is needed for the key. `crc` is 0 if the archive has none for
/// it. Throws InputError, with the cause alone.
Member read_member(const ArchiveBytes& bytes, const Tables& tables, const Block& block, std::string_view name,
                   std::uint32_t crc);

}  // namespace aurasim::mpq

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace aurasim::mpq {

/// The hash and the cipher of the MPQ format. Its tables are always encrypted, and its members may be.

/// A name has four independent hashes.
enum class Hash : std::uint8_t { table_index, name_a, name_b, key };

/// It ignores letter case, and takes `/` for `\`.
std::uint32_t hash_name(std::string_view name, Hash kind);

/// Up to three bytes at the end are not encrypted.
void decrypt(std::string& bytes, std::uint32_t key);

/// The little-endian word that starts at byte `4 x index`.
std::uint32_t word_at(std::string_view bytes, std::size_t index);

}  // namespace aurasim::mpq

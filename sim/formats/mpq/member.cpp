#include "sim/formats/mpq/member.hpp"

#include <StormLib.h>
#include <bzlib.h>
#include <fmt/format.h>
#include <zlib.h>

#include <span>

#include "sim/base/error.hpp"
#include "sim/formats/mpq/cipher.hpp"

namespace aurasim::mpq {
namespace {

// A block's flags. The game ignores all others, and protectors set those at random.
constexpr std::uint32_t imploded_flag = 0x100;
constexpr std::uint32_t compressed_flag = 0x200;
constexpr std::uint32_t encrypted_flag = 0x1'0000;
constexpr std::uint32_t key_depends_on_place_flag = 0x2'0000;
// The game ignores this one too, but other tools write archives that mean it.
constexpr std::uint32_t one_sector_flag = 0x100'0000;

// The first byte of a compressed sector.
constexpr char zlib_method = 0x02;
constexpr char pkware_method = 0x08;
constexpr char bzip2_method = 0x10;

/// A member is stored in sectors, which are compressed and encrypted one by one.
class SectorReader {
public:
    SectorReader(const ArchiveBytes& bytes, const Tables& tables, const Block& block, std::string_view name)
        : bytes_(bytes),
          tables_(tables),
          block_(block),
          key_(hash_name(name.substr(name.find_last_of("/\\") + 1), Hash::key)) {
        if (has(key_depends_on_place_flag)) key_ = (key_ + block.offset) ^ block.size;
    }

    Member read_sectors() && {
        if (block_.size == 0) return {};
        const std::uint64_t sector_size = tables_.sector_size();
        const auto count = static_cast<std::uint32_t>((block_.size + sector_size - 1) / sector_size);
        // A packed member starts with the offset of each sector, and of their end.
        const std::string offsets = is_packed() ? stored(0, 4 * (count + 1), key_ - 1) : "";
        for (std::uint32_t sector = 0; sector < count; ++sector) {
            const auto done = static_cast<std::uint32_t>(member_.bytes.size());
            const auto size =
                static_cast<std::uint32_t>(std::min<std::uint64_t>(sector_size, block_.size - done));
            const std::uint32_t begin = is_packed() ? word_at(offsets, sector) : done;
            const std::uint32_t stored_size = is_packed() ? word_at(offsets, sector + 1) - begin : size;
            if (stored_size > sector_size) fail("a sector is larger than the archive allows");
            add_sector(begin, stored_size, size, key_ + sector);
        }
        return std::move(member_);
    }

    Member read_as_one_sector() && {
        add_sector(0, is_packed() ? block_.stored_size : block_.size, block_.size, key_);
        return std::move(member_);
    }

private:
    [[nodiscard]] bool has(std::uint32_t flags) const { return (block_.flags & flags) != 0; }
    [[nodiscard]] bool is_packed() const { return has(imploded_flag | compressed_flag); }

    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError(
            fmt::format("corrupt after offset {} of {}: {}", member_.bytes.size(), block_.size, cause));
    }

    [[nodiscard]] std::string stored(std::uint32_t offset, std::uint32_t size, std::uint32_t key) const {
        std::string bytes = bytes_.read(tables_.in_file(block_.offset + offset), size);
        if (bytes.size() != size) fail("the archive ends there");
        if (has(encrypted_flag)) decrypt(bytes, key);
        return bytes;
    }

    /// A sector that would not shrink is stored as it is.
    void add_sector(std::uint32_t offset, std::uint32_t stored_size, std::uint32_t size, std::uint32_t key) {
        if (stored_size > size) member_.looks_damaged = true;
        std::string bytes = stored(offset, std::min(stored_size, size), key);
        const bool has_checksum = stored_size < size && has(compressed_flag) &&
                                  (bytes.starts_with(zlib_method) || bytes.starts_with(bzip2_method));
        if (!has_checksum) member_.has_unchecked_sector = true;
        member_.bytes += stored_size >= size ? bytes : unpack(std::move(bytes), size);
    }

    std::string unpack(std::string packed, std::uint32_t size) {
        if (packed.size() < 2) fail("a sector is empty");
        std::string bytes(size, '\0');
        int unpacked = static_cast<int>(size);
        const int packed_size = static_cast<int>(packed.size());
        bool succeeded = true;
        if (!has(compressed_flag)) {
            succeeded = SCompExplode(bytes.data(), &unpacked, packed.data(), packed_size) != 0;
        } else if (packed[0] == zlib_method) {
            unpacked = inflate_into(bytes, std::string_view(packed).substr(1));
        } else if (packed[0] == bzip2_method) {
            unpacked = bunzip_into(bytes, std::span(packed).subspan(1));
        } else if (packed[0] == pkware_method) {
            succeeded = SCompDecompress(bytes.data(), &unpacked, packed.data(), packed_size) != 0;
        } else {
            fail(fmt::format("a sector names the compression {:#04x}, which is not zlib, PKWARE or bzip2",
                             static_cast<std::uint8_t>(packed[0])));
        }
        if (!succeeded || unpacked != static_cast<int>(size)) fail("a sector does not decompress");
        return bytes;
    }

    /// zlib is called directly, because StormLib 9.22 takes a failed inflate for a success.
    int inflate_into(std::string& bytes, std::string_view packed) const {
        uLongf size = bytes.size();
        const int result = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                      reinterpret_cast<const Bytef*>(packed.data()), packed.size());
        if (result != Z_OK) fail("a sector fails zlib's own checks");
        return static_cast<int>(size);
    }

    /// So is libbz2, because StormLib 9.22 loops for ever on a stream that is cut short.
    static int bunzip_into(std::string& bytes, std::span<char> packed) {
        auto size = static_cast<unsigned>(bytes.size());
        const int result = BZ2_bzBuffToBuffDecompress(bytes.data(), &size, packed.data(),
                                                      static_cast<unsigned>(packed.size()), 0, 0);
        return result == BZ_OK ? static_cast<int>(size) : 0;
    }

    const ArchiveBytes& bytes_;
    const Tables& tables_;
    const Block& block_;
    std::uint32_t key_;
    Member member_;
};

Member checked(Member member, std::uint32_t crc) {
    member.fails_its_crc = crc != 0 && crc != crc32_z(0, reinterpret_cast<const Bytef*>(member.bytes.data()),
                                                      member.bytes.size());
    // A true CRC outweighs an odd sector.
    if (crc != 0 && !member.fails_its_crc) member.looks_damaged = false;
    return member;
}

}  // namespace

Member read_member(const ArchiveBytes& bytes, const Tables& tables, const Block& block, std::string_view name,
                   std::uint32_t crc) {
    const SectorReader reader(bytes, tables, block, name);
    if ((block.flags & one_sector_flag) == 0) return checked(SectorReader(reader).read_sectors(), crc);

    // The flag may be true or false, so the game's way is tried first, and then the other.
    std::optional<Member> in_sectors;
    try {
        in_sectors = checked(SectorReader(reader).read_sectors(), crc);
        if (!in_sectors->looks_damaged && !in_sectors->fails_its_crc) return std::move(*in_sectors);
    } catch (const InputError&) {
        return checked(SectorReader(reader).read_as_one_sector(), crc);
    }
    try {
        Member whole = checked(SectorReader(reader).read_as_one_sector(), crc);
        return whole.looks_damaged || whole.fails_its_crc ? std::move(*in_sectors) : std::move(whole);
    } catch (const InputError&) {
        return std::move(*in_sectors);
    }
}

}  // namespace aurasim::mpq

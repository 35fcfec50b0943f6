#include "sim/formats/mpq/tables.hpp"

#include <algorithm>

#include "sim/base/limits.hpp"
#include "sim/formats/mpq/cipher.hpp"

namespace aurasim::mpq {
namespace {

// The words of a header.
enum HeaderWord : std::uint8_t {
    signature,
    header_size,
    archive_size,
    version_and_sector_shift,
    hash_table_at,
    block_table_at,
    hash_table_size,
    block_table_size,
    header_words
};

constexpr std::uint32_t header_bytes = 4 * header_words;
constexpr std::uint32_t header_spacing = 512;
constexpr std::uint32_t unused_entry = 0xFFFF'FFFF;
constexpr std::uint32_t deleted_entry = 0xFFFF'FFFE;
constexpr std::uint32_t exists_flag = 0x8000'0000;
/// The game multiplies an index or a count by 16 in 32 bits, which loses the top four.
constexpr std::uint32_t index_bits = 0x0FFF'FFFF;

/// The low halves of a name's two hashes. In an encrypted table, damage spreads only to higher bits. In the
/// low half of a word it garbles the entry's block too, and so shows. In the high half it may only hide the
/// name, so names are first compared without those bits.
std::uint32_t short_name(std::uint32_t name_a, std::uint32_t name_b) {
    return name_a << 16U | (name_b & 0xFFFFU);
}

/// A row of either table is four words.
template <class Row>
std::vector<Row> read_table(const ArchiveBytes& bytes, std::uint32_t at, std::uint32_t count,
                            std::string_view key) {
    constexpr std::size_t row_bytes = 16;
    std::string table =
        bytes.read(at, row_bytes * std::min<std::size_t>(count & index_bits, limits::archive_entries));
    decrypt(table, hash_name(key, Hash::key));
    std::vector<Row> rows;
    for (std::size_t word = 0; word + 4 <= table.size() / 4; word += 4) {
        rows.push_back({word_at(table, word), word_at(table, word + 1), word_at(table, word + 2),
                        word_at(table, word + 3)});
    }
    return rows;
}

bool could_be_the_header(std::string_view header, std::uint32_t at, std::uint64_t file_size) {
    return header.size() == header_bytes && header.starts_with("MPQ\x1A") &&
           word_at(header, header_size) >= header_bytes && at + word_at(header, hash_table_at) < file_size &&
           at + word_at(header, block_table_at) < file_size;
}

}  // namespace

ArchiveBytes::ArchiveBytes(std::unique_ptr<std::istream> stream)
    : stream_(std::move(stream)),
      size_(
          static_cast<std::uint64_t>(std::max<std::streamoff>(stream_->seekg(0, std::ios::end).tellg(), 0))) {
}

std::string ArchiveBytes::read(std::uint64_t offset, std::uint64_t count) const {
    if (offset >= size_) return {};
    std::string bytes(std::min(count, size_ - offset), '\0');
    stream_->clear();
    stream_->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream_->gcount()));
    return bytes;
}

Tables::Tables(const ArchiveBytes& bytes, std::uint32_t header_at, std::string_view header)
    : file_size_(bytes.size()),
      header_at_(header_at),
      // Any shift above 31 gives a sector that is larger than a member can be.
      sector_size_(std::uint64_t{512}
                   << std::min(word_at(header, version_and_sector_shift) >> 16U & 0xFFU, 31U)),
      index_mask_((word_at(header, hash_table_size) & index_bits) - 1),
      entries_(read_table<Entry>(bytes, in_file(word_at(header, hash_table_at)),
                                 word_at(header, hash_table_size), "(hash table)")),
      blocks_(read_table<Block>(bytes, in_file(word_at(header, block_table_at)),
                                word_at(header, block_table_size), "(block table)")) {
    for (std::size_t place = 0; place < entries_.size(); ++place) {
        const Entry& entry = entries_[place];
        if (entry.block == unused_entry) unused_places_.push_back(place);
        if (const auto member = member_of(entry)) {
            members_.insert(*member);
            places_by_name_.emplace(short_name(entry.name_a, entry.name_b), place);
        }
    }
}

std::optional<Tables> Tables::find_in(const ArchiveBytes& bytes) {
    std::size_t tried = 0;
    const std::uint64_t end = std::min<std::uint64_t>(bytes.size(), limits::archive_header_offset);
    for (std::uint32_t at = 0; at < end && tried < limits::false_archive_headers; at += header_spacing) {
        const std::string header = bytes.read(at, header_bytes);
        if (!could_be_the_header(header, at, bytes.size())) continue;
        ++tried;
        Tables tables(bytes, at, header);
        if (!tables.members().empty()) return tables;
    }
    return std::nullopt;
}

bool Tables::is_member(const Block& block) const {
    return (block.flags & exists_flag) != 0 && (block.size == 0 || in_file(block.offset) < file_size_);
}

std::optional<std::uint32_t> Tables::member_of(const Entry& entry) const {
    const std::uint32_t index = entry.block & index_bits;
    return index < blocks_.size() && is_member(blocks_[index]) ? std::optional(index) : std::nullopt;
}

std::optional<Tables::Found> Tables::find(std::string_view name) const {
    const std::uint32_t name_a = hash_name(name, Hash::name_a);
    const std::uint32_t name_b = hash_name(name, Hash::name_b);

    // The game searches from the name's own place to the next unused entry, and wraps around.
    std::size_t start = hash_name(name, Hash::table_index) & index_mask_;
    if (start >= entries_.size()) start = 0;
    const auto steps_to = [&](std::size_t place) {
        return (place + entries_.size() - start) % entries_.size();
    };
    const auto unused = std::ranges::lower_bound(unused_places_, start);
    const std::size_t reach =
        unused_places_.empty() ? entries_.size()
                               : steps_to(unused == unused_places_.end() ? unused_places_.front() : *unused);

    // Of several entries for one name, it takes the last.
    constexpr std::uint32_t locale_and_platform = 0x00FF'FFFF;
    std::optional<Found> found;
    std::pair<bool, std::size_t> best_rank;
    for (auto [each, end] = places_by_name_.equal_range(short_name(name_a, name_b)); each != end; ++each) {
        const Entry& entry = entries_[each->second];
        const bool is_exact =
            entry.name_a == name_a && entry.name_b == name_b && (entry.locale & locale_and_platform) == 0;
        const std::pair rank(is_exact, steps_to(each->second));
        if (rank.second >= reach || rank < best_rank) continue;
        best_rank = rank;
        found = {entry.block & index_bits, is_exact};
    }
    return found;
}

std::size_t Tables::count_broken_entries() const {
    std::size_t broken = 0;
    std::vector<bool> is_named(blocks_.size());
    for (const Entry& entry : entries_) {
        if (const auto member = member_of(entry)) {
            is_named[*member] = true;
        } else if (entry.block != unused_entry && entry.block != deleted_entry) {
            ++broken;
        }
    }
    for (std::size_t index = 0; index < blocks_.size(); ++index) {
        if (!is_named[index] && is_member(blocks_[index])) ++broken;
    }
    return broken;
}

}  // namespace aurasim::mpq

#pragma once

#include <istream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace aurasim::mpq {

/// Finds the members of an MPQ archive.
///
/// An archive is a header, a hash table that leads from names to blocks, and a block table that says where
/// each member lies. Protectors fill all three with values that the game ignores and that break other
/// readers. So this trusts only what the game does: offsets wrap at 32 bits, a table may run past the end of
/// the file, and the version and the archive's size in the header mean nothing.
///
/// StormLib is not given these bytes. Its version 9.22 ends the process on some headers and tables.

/// Reads any part of a file, so that a large archive need not fit in memory.
class ArchiveBytes {
public:
    explicit ArchiveBytes(std::unique_ptr<std::istream> stream);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// It gives fewer bytes where the file ends.
    [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t count) const;

private:
    std::unique_ptr<std::istream> stream_;
    std::uint64_t size_ = 0;
};

/// Where one member lies, and how it is stored.
struct Block {
    std::uint32_t offset = 0;  ///< From the header.
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0;
    std::uint32_t flags = 0;
};

class Tables {
public:
    /// Uses the first header whose tables lead to a member. Empty if there is none.
    static std::optional<Tables> find_in(const ArchiveBytes& bytes);

    struct Found {
        std::uint32_t block = 0;  ///< Its index.
        bool is_exact = true;     ///< False if its entry is damaged, or is only for one locale.
    };

    /// Empty if the archive has no such member.
    [[nodiscard]] std::optional<Found> find(std::string_view name) const;
    [[nodiscard]] const Block& block(std::uint32_t index) const { return blocks_.at(index); }

    /// The indexes of the blocks that some name leads to.
    [[nodiscard]] const std::set<std::uint32_t>& members() const { return members_; }

    /// Turns an offset from the header into one from the start of the file.
    [[nodiscard]] std::uint32_t in_file(std::uint32_t offset) const { return header_at_ + offset; }
    [[nodiscard]] std::uint64_t sector_size() const { return sector_size_; }

    /// Counts the names that lead to no member, and the members that no name leads to. A sound archive has
    /// none.
    [[nodiscard]] std::size_t count_broken_entries() const;

private:
    struct Entry {
        std::uint32_t name_a = 0;
        std::uint32_t name_b = 0;
        std::uint32_t locale = 0;
        std::uint32_t block = 0;
    };

    Tables(const ArchiveBytes& bytes, std::uint32_t header_at, std::string_view header);
    [[nodiscard]] bool is_member(const Block& block) const;
    [[nodiscard]] std::optional<std::uint32_t> member_of(const Entry& entry) const;

    std::uint64_t file_size_;
    std::uint32_t header_at_;
    std::uint64_t sector_size_;
    std::uint32_t index_mask_;
    std::vector<Entry> entries_;
    std::vector<Block> blocks_;

    // A table with no unused entry would make each search scan it all, so these are made once.
    std::set<std::uint32_t> members_;
    std::multimap<std::uint32_t, std::size_t> places_by_name_;  // Of the entries that lead to members.
    std::vector<std::size_t> unused_places_;                    // Ascending.
};

}  // namespace aurasim::mpq
